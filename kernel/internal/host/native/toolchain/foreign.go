package toolchain

import (
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
)

// A user's Go settings may be meant for other projects: another platform, a vendor folder,
// a workspace, or no modules at all. Cells are built as if those were not set.

// firstSettings returns the entries of the environment that must hold before the go
// command can even be asked for its settings.
func (t *Toolchain) firstSettings() []string {
	env := []string{"GO111MODULE=on", "GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}
	work := process.Getenv(t.Env, "GOWORK")
	turnedOffHere := work == "off" && work != os.Getenv("GOWORK")
	if !turnedOffHere && !slices.Contains(workFolders(work, false), t.dir) {
		env = append(env, "GOWORK=")
	}
	return env
}

// flagSettings returns the entry, if one is needed, that mends GOFLAGS in the values of "go env".
func flagSettings(values map[string]string) []string {
	inWorkspace := values["GOWORK"] != "" && values["GOWORK"] != "off"
	flags := strings.Fields(values["GOFLAGS"])
	kept := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool {
		flag = strings.TrimLeft(flag, "-")
		return flag == "mod=vendor" || flag == "mod=mod" && inWorkspace || strings.HasPrefix(flag, "modfile=")
	})
	if len(kept) == len(flags) {
		return nil
	}
	return []string{"GOFLAGS= " + strings.Join(kept, " ")} // an empty value would leave that of "go env -w"
}

// Overrides returns what the last Refresh adds to Env for every go command.
func (t *Toolchain) Overrides() []string { return t.overrides }
