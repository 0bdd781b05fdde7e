"""Installs the package as users do, outside the checkout. It needs a package index: `make check-package` runs it."""

import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from beeuni import __version__
from beeuni.testing import Say

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.timeout(600)

ONE_TURN = """
import os, beeuni
with beeuni.Beeuni() as client, client.project(os.environ["BEEUNI_PROJECT_ID"]).sessions.create() as session:
    print(session.run("Hello").text)
"""
IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, beeuni, beeuni_client
assert beeuni.__file__.startswith(sys.prefix), beeuni.__file__
for name in beeuni.__all__:
    getattr(beeuni, name)
for module in pkgutil.walk_packages(beeuni_client.__path__, "beeuni_client."):
    importlib.import_module(module.name)
"""
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
FOR_DEVELOPERS = {"dev", "docs", "generate", "test"}
TYPED_TURN = ONE_TURN.replace('"Hello").text', '"Hello", output_type=OUTPUT_TYPE).output[0]')
JOB_OF_EXTRA = {
    "cli": """
import importlib, pkgutil, sys, beeuni.cli
for module in pkgutil.iter_modules(beeuni.cli.__path__, "beeuni.cli."):
    importlib.import_module(module.name)
sys.argv[1:] = ["run", "Hello"]
beeuni.cli.main()
""",
    "mcp": """
import asyncio, os, sys, mcp
async def main():
    command = mcp.StdioServerParameters(command=f"{sys.prefix}/bin/beeuni", args=["mcp"], env=dict(os.environ))
    async with mcp.Client(command) as client:
        turn = (await client.call_tool("start_session", {"prompt": "Hello"})).structured_content
        print(await client.call_tool("poll_result", {"turn_id": turn["turn_id"]}))
asyncio.run(main())
""",
    "otel": "from opentelemetry.trace import NoOpTracerProvider"
    + ONE_TURN.replace("Beeuni()", "Beeuni(tracer_provider=NoOpTracerProvider())"),
    "pydantic": TYPED_TURN.replace("OUTPUT_TYPE", "list[str]"),
    "jsonschema": TYPED_TURN.replace("OUTPUT_TYPE", '{"type": "array"}'),
    "testing": """
import beeuni, beeuni.testing
with beeuni.testing.LocalServer() as server, beeuni.Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
    print(client.project(server.project_id).sessions.create().run("Hello").text)
""",
}


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, as it would be if it were committed."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "build", cwd=repository)  # the sdist, and then the wheel from it
    return repository / f"dist/beeuni-{__version__}-py3-none-any.whl"


@pytest.fixture
def install(tmp_path):
    def install(*requirements):
        run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
        run("env/bin/pip", "install", "--no-compile", *requirements, cwd=tmp_path)
        return lambda program, *arguments, status=0: run(f"env/bin/{program}", *arguments, cwd=tmp_path, status=status)

    return install


def test_the_archives_hold_what_they_should(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    top = {name.split("/")[0] for name in names}
    assert top == {"beeuni", "beeuni_client", "pytest_beeuni.py", f"beeuni-{__version__}.dist-info"}
    assert {"beeuni/py.typed", "beeuni_client/py.typed"} <= set(names)
    with tarfile.open(wheel.with_name(f"beeuni-{__version__}.tar.gz")) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"CHANGELOG.md", "openapi.yaml", "generator/generate.py"} <= names


def test_the_newest_release_in_the_changelog_is_this_version():
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert re.search(r"^## (?!Unreleased$)(\S+)", changelog, re.MULTILINE)[1] == __version__


@pytest.fixture
def settings(server, monkeypatch, tmp_path):
    monkeypatch.setenv("BEEUNI_API_URL", server.base_url)
    monkeypatch.setenv("BEEUNI_API_KEY", server.api_key)
    monkeypatch.setenv("BEEUNI_PROJECT_ID", server.project_id)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def test_a_bare_install_imports_and_runs_a_turn(wheel, install, settings):
    call = install(wheel)
    call("python", "-c", IMPORT_EVERYTHING)
    assert "pip install '.[cli]'" in call("beeuni", "--help", status=2)
    assert "`testing` extra" in call("python", "-c", "import beeuni.testing", status=1)
    assert "You said: Hello" in call("python", "-c", ONE_TURN)


@pytest.mark.parametrize("extra", sorted(EXTRAS.keys() - FOR_DEVELOPERS))
def test_each_extra_alone_does_its_job(wheel, install, settings, agent, extra):
    agent.script = [Say('["You said: Hello"]')]
    call = install(f"{wheel}[{extra}]")
    assert "You said: Hello" in call("python", "-c", JOB_OF_EXTRA[extra])
    if extra == "cli":
        assert "pip install '.[mcp]'" in call("beeuni", "mcp", status=2)


def test_the_wheel_runs_a_turn_and_a_users_tests(wheel, install, tmp_path):
    call = install(f"{wheel}[cli,testing]", "pytest")
    assert call("beeuni", "--version").strip() == __version__
    assert "You said: Hello" in call("beeuni", "run", "--local", "Hello")
    assert " passed" in call("pytest", shutil.copy(ROOT / "examples/test_triage.py", tmp_path))


def test_a_git_url_runs_a_turn(repository, install):
    call = install(f"beeuni[cli,testing] @ git+file://localhost{repository}")  # older pips insist on a host
    assert "You said: Hello" in call("python", "-m", "beeuni", "run", "--local", "Hello")
