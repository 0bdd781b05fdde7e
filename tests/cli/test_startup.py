import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "completed"),
    [("ap", "apply"), ("sessions up", "update"), ("run --allow-c", "--allow-command"), ("chat --agent o", "opencode")],
)
def test_bash_completes(beeuni, line, completed):
    words = f"COMP_WORDS=(beeuni {line}); COMP_CWORD={len(line.split())}"
    press_tab = '$(complete -p beeuni | sed "s/.*-F //; s/ .*//"); echo "${COMPREPLY[@]}"'
    script = f"{beeuni('completion', 'bash').out}\n{words}; {press_tab}"
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout.split() == [completed]


def test_help_loads_no_library_of_a_command():
    program = "import sys; from beeuni.cli._app import execute; execute(['--help']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1].split())
    assert "cyclopts" in loaded
    assert not loaded & {
        "jsonschema",
        "mcp",
        "prompt_toolkit",
        "pydantic",
        "uvicorn",
        "beeuni._core.permissions.policy",
    }
