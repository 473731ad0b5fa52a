package toolchain

import (
	"os"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/process"
)

// A user's Go settings may be meant for other projects: another platform, a vendor folder,
// a workspace, or no modules at all. Cells are built as if those were not set.

// moduleSettings returns the entries of the environment that must hold before the go
// command can even be asked for its settings.
func (t *Toolchain) moduleSettings() []string {
	env := []string{"GO111MODULE=on"}
	work := process.Getenv(t.Env, "GOWORK")
	turnedOffHere := work == "off" && work != os.Getenv("GOWORK")
	if !turnedOffHere && !slices.Contains(workFolders(work, false), t.dir) {
		env = append(env, "GOWORK=")
	}
	return env
}

// buildSettings returns the entries that undo what else is amiss in the values of "go env".
func buildSettings(values map[string]string) (env []string) {
	if values["GOOS"] != values["GOHOSTOS"] || values["GOARCH"] != values["GOHOSTARCH"] {
		env = append(env, "GOOS="+values["GOHOSTOS"], "GOARCH="+values["GOHOSTARCH"])
	}
	inWorkspace := values["GOWORK"] != "" && values["GOWORK"] != "off"
	flags := strings.Fields(values["GOFLAGS"])
	kept := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool {
		flag = strings.TrimLeft(flag, "-")
		return flag == "mod=vendor" || flag == "mod=mod" && inWorkspace || strings.HasPrefix(flag, "modfile=")
	})
	if len(kept) < len(flags) {
		env = append(env, "GOFLAGS= "+strings.Join(kept, " ")) // an empty value would leave that of "go env -w"
	}
	return env
}

// Overrides returns what the last Refresh adds to Env for every go command.
func (t *Toolchain) Overrides() []string { return t.overrides }
