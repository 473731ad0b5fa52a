package lab

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// installer stands in for any of the tools. It notes its arguments, makes a
// Python for "venv", and a jupyter-lab for "create" or "install".
const installer = `#!/bin/sh
PATH=/bin:/usr/bin
tool=${0##*/} env=$TAKEAWAY_CACHE/jupyterlab/env
echo "$tool $*" | sed "s|$env|ENV|g" >> "$TAKEAWAY_CACHE/calls"
mkdir -p "$env/bin"
echo "chatter of $tool"
case " $BROKEN " in *" $tool "*) exit 1;; esac
case " $* " in *" create "*) mkdir "$env/conda-meta";; esac
case " $* " in *jupyterlab_widgets*) mkdir -p "$env/share/jupyter/labextensions/@jupyter-widgets/jupyterlab-manager";; esac
case " $* " in
*" venv "*) cp "$0" "$env/bin/python";;
*) printf '#!/bin/sh\n' > "$env/bin/jupyter-lab"; chmod +x "$env/bin/jupyter-lab";;
esac
`

// machineWith puts only the named tools on PATH, and returns a function that lists their calls.
func machineWith(t *testing.T, tools ...string) (calls func() string) {
	bin, cache := t.TempDir(), t.TempDir()
	for _, tool := range tools {
		if err := os.WriteFile(filepath.Join(bin, tool), []byte(installer), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv("TAKEAWAY_CACHE", cache)
	return func() string {
		data, _ := os.ReadFile(filepath.Join(cache, "calls"))
		return string(data)
	}
}

const condaArguments = " create --yes --prefix ENV --override-channels --channel conda-forge jupyterlab>=4,<5 jupyterlab_widgets>=3,<4\n"

func TestTheFirstRouteThatWorksIsTakenOnce(t *testing.T) {
	for _, test := range []struct{ tools, broken, want string }{
		{"jupyter-lab micromamba", "", ""},
		{"micromamba mamba conda uv python3", "", "micromamba" + condaArguments},
		{"mamba conda uv", "mamba", "mamba" + condaArguments + "conda" + condaArguments},
		{"uv python3", "", "uv venv --no-project ENV\nuv pip install --python ENV/bin/python jupyterlab_widgets>=3,<4 jupyterlab>=4,<5\n"},
		{"uv python3", "uv", "uv venv --no-project ENV\npython3 -m venv ENV\npython -m pip install jupyterlab_widgets>=3,<4 jupyterlab>=4,<5\n"},
	} {
		calls := machineWith(t, strings.Fields(test.tools)...)
		t.Setenv("BROKEN", test.broken)
		var starts sync.WaitGroup
		for range 2 {
			starts.Go(func() {
				if _, err := FindJupyter(t.Context(), io.Discard); err != nil {
					t.Error(err)
				}
			})
		}
		starts.Wait()
		if got := calls(); got != test.want {
			t.Errorf("with %s, the calls were\n%swant\n%s", test.tools, got, test.want)
		}
	}
}

func TestAnOlderEnvironmentGetsTheWidgets(t *testing.T) {
	for tools, want := range map[string]string{
		"conda uv":   "conda install --yes --prefix ENV --override-channels --channel conda-forge jupyterlab_widgets>=3,<4\n",
		"uv python3": "uv pip install --python ENV/bin/python jupyterlab_widgets>=3,<4\n",
	} {
		calls := machineWith(t, strings.Fields(tools)...)
		start := func(broken string) (made, log string) {
			t.Setenv("BROKEN", broken)
			before, out := calls(), new(strings.Builder)
			if _, err := FindJupyter(t.Context(), out); err != nil {
				t.Fatal(err)
			}
			return strings.TrimPrefix(calls(), before), out.String()
		}
		start("")
		os.RemoveAll(filepath.Join(os.Getenv("TAKEAWAY_CACHE"), "jupyterlab", "env", "share"))
		if made, log := start(tools + " python"); strings.Contains(made, "create") || !strings.Contains(log, "keep their first values") {
			t.Errorf("offline with %s, the calls were\n%sand the log\n%s", tools, made, log)
		}
		for _, want := range []string{want, ""} {
			if made, _ := start(""); made != want {
				t.Errorf("with %s, the calls were\n%swant\n%s", tools, made, want)
			}
		}
	}
}

func TestADamagedEnvironmentIsMadeAgain(t *testing.T) {
	calls := machineWith(t, "conda")
	for range 2 {
		jupyter, err := FindJupyter(t.Context(), io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		os.Truncate(jupyter.program, 0)
	}
	if n := strings.Count(calls(), "create"); n != 2 {
		t.Errorf("it was made %d times", n)
	}
}

func TestWithNoRouteItSaysWhatToInstall(t *testing.T) {
	for tools, want := range map[string]string{"": "neither JupyterLab nor a way", "conda python3": "with conda or python3"} {
		machineWith(t, strings.Fields(tools)...)
		t.Setenv("BROKEN", tools)
		if _, err := FindJupyter(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "python3-venv") {
			t.Errorf("with %q: %v", tools, err)
		}
		if env := filepath.Join(os.Getenv("TAKEAWAY_CACHE"), "jupyterlab", "env"); exists(env) {
			t.Error("a half-made environment is left")
		}
	}
}

func TestAnInstallersLogIsShownOnlyIfItFails(t *testing.T) {
	machineWith(t, "mamba", "conda")
	t.Setenv("BROKEN", "mamba")
	var log strings.Builder
	if _, err := FindJupyter(t.Context(), &log); err != nil {
		t.Fatal(err)
	}
	if text := log.String(); !strings.Contains(text, "chatter of mamba") || strings.Contains(text, "chatter of conda") || !strings.Contains(text, "done.") {
		t.Errorf("the log is:\n%s", text)
	}
}
