"""Runs every Python block of the README and the manual, and every example, as a user would."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from contract import enforcing
from markdown_it import MarkdownIt

from beeuni.errors import ApplyErrorCode, ExecErrorCode, TurnErrorCode
from beeuni.testing import LocalServer, Say
from support.repositories import shell

ROOT = Path(__file__).parents[1]
# Those that migrate packages and fix tests need an agent that does so, and have tests of their own.
EXAMPLES = [path for path in sorted(ROOT.glob("examples/*.py")) if not path.name.startswith(("fan_out", "fix_"))]


def python_of(markdown):
    """The page's Python blocks as one script, with each line where it is on the page."""
    lines = []
    for token in MarkdownIt().parse(markdown):
        if token.type == "fence" and token.info.lower().split()[:1] in (["python"], ["py"], ["python3"]):
            lines += [""] * (token.map[0] + 1 - len(lines)) + token.content.split("\n")[:-1]
    return "\n".join(lines)


PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if python_of(page.read_text("utf-8"))
]


# A map raises no task's error, and an empty diff applies, so these pages could fail in silence.
PRINTED = {
    "README.md": "billing You said: Name the riskiest",
    "jobs.md": "billing: change request",
    "coding.md": "Changed: ['fix.py']",
}


@pytest.fixture
def server(agent, tmp_path):
    """The scratch folder is a checkout of the project, and the agent writes a file when it is asked for a change."""
    for package in "auth", "billing":
        (tmp_path / package).mkdir()
        (tmp_path / package / f"test_{package}.py").write_text("def test_it():\n    pass\n")
    shell(tmp_path, "git init -b main; git add .; git -c user.name=Ci -c user.email=ci@localhost commit -m Begin")

    def script(prompt):
        if prompt.text.startswith(("Fix", "Move")):
            (server.workspace(prompt.session_id) / "fix.py").write_text("FIXED = True\n")
        return [Say(f"You said: {prompt.text}")]

    agent.script = script
    with enforcing() as record, LocalServer(agent, repo=tmp_path, on_exchange=record) as server:
        yield server


@pytest.fixture
def execute(server, tmp_path, monkeypatch):
    """Runs a file in the scratch folder: with pytest if it defines tests, and otherwise as a script."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # the pages run pytest

    def execute(script):
        settings = {
            "BEEUNI_API_KEY": server.api_key,
            "BEEUNI_API_URL": server.base_url,
            "BEEUNI_PROJECT_ID": server.project_id,
        }
        has_tests = re.search(r"^(async )?def test_", script.read_text("utf-8"), re.MULTILINE)
        done = subprocess.run(
            [sys.executable, *(["-m", "pytest"] if has_tests else []), script],
            cwd=tmp_path,
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=100,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert "was never awaited" not in done.stderr
        return done.stdout

    return execute


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_from_top_to_bottom(page, execute, tmp_path):
    script = tmp_path / f"page_{page.stem.replace('-', '_')}.py"
    script.write_text(python_of(page.read_text("utf-8")), "utf-8")
    assert PRINTED.get(page.name, "") in execute(script)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_example_runs(example, execute, tmp_path):
    execute(Path(shutil.copy(example, tmp_path)))


def test_a_broken_block_fails_and_is_named_by_its_line(execute, tmp_path):
    page = "```python\nx = 0\n```\n\n```sh\nls\n```\n\n1. In a list:\n\n   ```python\n   1 / x\n   ```\n"
    (tmp_path / "page.py").write_text(python_of(page))
    with pytest.raises(AssertionError, match=r"(?s)line 12.*ZeroDivisionError"):
        execute(tmp_path / "page.py")


# Strings in capitals that are no error codes: HTTP methods, variables, and OpenSSL's words.
NO_CODE = re.compile(r"GIT_.*|AUTHOR|COMMITTER|EMAIL|LANGUAGE|OLDPWD|DELETE|PATCH|(BEEUNI|SSL|XDG|CERTIFICATE)_\w+")


# The server's code that becomes `feature_not_supported`, and the codes of a message's own error, which is no exception.
NEVER_RAISED = {"ENDPOINT_RETIRED", "aborted", "output_length"}


def codes_in(source):
    """Each string that is passed as `code=`, or is in capitals, as the codes that get there by a name are."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.keyword(arg="code", value=ast.Constant(value=str(code))):
                yield code
            case ast.Constant(value=str(code)) if re.fullmatch("[A-Z][A-Z_]{4,}", code) and not NO_CODE.fullmatch(code):
                yield code


def documented_codes(error_class):
    page = (ROOT / "docs/errors.md").read_text("utf-8")
    section = page.split(f"\n## {error_class}\n")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(first_cells)))


def test_the_manual_has_every_error_code():
    assert documented_codes("TurnError") == set(get_args(TurnErrorCode))
    assert documented_codes("ExecError") == set(get_args(ExecErrorCode))
    assert documented_codes("ApplyError") == set(get_args(ApplyErrorCode))

    files = [*ROOT.glob("beeuni/_*/**/*.py"), ROOT / "beeuni/_error_body.py"]
    raised = {code for file in files for code in codes_in(file.read_text("utf-8"))}
    assert {"INVALID_SETUP", "NO_MERGE_BASE", "feature_not_supported"} <= raised
    of_other_errors = {*get_args(TurnErrorCode), *get_args(ExecErrorCode), *get_args(ApplyErrorCode)}
    assert raised - of_other_errors - documented_codes("ApiError") == NEVER_RAISED
