"""The scripts of the spec-change job, on a small repository."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
MODEL = "beeuni_client/models/pet.py"
EXPORTS = 'from ._sync import Project, Sessions\n__all__ = ["Project", "Sessions", "__version__", "run"]\n'
FILES = {
    ".gitignore": "build/\n",
    "openapi.yaml": "openapi: 3.1.0\npaths:\n  /pets: {get: {operationId: list_pets}}\n",
    "beeuni/__init__.py": '__version__ = "1"\ndef run(prompt, *, timeout=1): ...\n' + EXPORTS,
    "beeuni/_sync/__init__.py": """class Sessions:
    def create(self, name=None): ...
class Base:
    def get(self): ...
class Project(Base):
    sessions: Sessions
""",
    "beeuni_client/__init__.py": "",
    "beeuni_client/models/__init__.py": "",
    MODEL: """from typing import Literal
class Pet:
    kind: Literal["cat", "dog"]
    name: str
    age: int | None = None
    _json_names = {"age": "Age"}
""",
}


def run(*command, **env):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | env)


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    git("init", "--bare", tmp_path / "origin")
    git("init", "--initial-branch=main", tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    git("remote", "add", "origin", tmp_path / "origin")
    git("config", "user.name", "test")
    git("config", "user.email", "test@example.invalid")
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    git("add", ".")
    git("commit", "-m", "Begin")


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (MODEL, "    name: str\n", "", "Pet.name: Public object was removed"),
        (MODEL, "name: str", "name: str | None = None", "Pet.name: Type was changed"),
        (MODEL, "age: int", "age: str", "Pet.age: Type was changed"),
        (MODEL, "name: str", "name: str\n    owner: str", "Pet.owner: Field is now required"),
        (MODEL, ', "dog"', "", "Pet.kind: Type was changed"),
        ("openapi.yaml", "/pets", "/animals", "list_pets: the route moved from GET /pets to GET /animals"),
        ("beeuni/__init__.py", ", *, timeout=1", "", "beeuni.run(timeout): Parameter was removed"),
        ("beeuni/__init__.py", "timeout=1", "timeout=2", "beeuni.run(timeout): Parameter default was changed"),
        ("beeuni/_sync/__init__.py", ", name=None", "", "Sessions.create(name): Parameter was removed"),
        ("beeuni/_sync/__init__.py", "def get", "def read", "get: Public object was removed"),
    ],
)
def test_a_break_is_named(name, old, new, report):
    edit(name, old, new)
    done = run(sys.executable, SCRIPTS / "check_api.py", "HEAD")
    assert done.returncode == 1
    assert report in done.stdout


def test_additions_break_nothing():
    edit(MODEL, '"dog"', '"dog", "eel"')
    edit(MODEL, "name: str", "name: str\n    owner: str | None = None\n    @property\n    def title(self) -> str: ...")
    edit(MODEL, '"Age"', '"Age", "owner": "Owner"')
    edit("beeuni/__init__.py", '"1"', '"2"')
    done = run(sys.executable, SCRIPTS / "check_api.py", "HEAD")
    assert (done.returncode, done.stdout) == (0, "Nothing in the public API of HEAD is broken.\n")


def test_a_private_name_is_no_field():
    edit(MODEL, "_json_names =", "_json_names: dict[str, str] =")
    git("commit", "-am", "Annotate")
    edit(MODEL, "_json_names: dict[str, str] =", "_cache: int\n    _json_names =")
    done = run(sys.executable, SCRIPTS / "check_api.py", "HEAD")
    assert (done.returncode, done.stdout) == (0, "Nothing in the public API of HEAD is broken.\n")


def test_a_new_operation_is_reported_with_whether_the_facade_calls_it():
    edit("openapi.yaml", "{get:", "{post: {operationId: add_pet}, delete: {operationId: drop_pets}, get:")
    Path("beeuni/pets.py").write_text("def add(): return api.add_pet()")
    done = run(sys.executable, SCRIPTS / "check_api.py", "HEAD")
    new = "New:\nadd_pet: POST /pets\ndrop_pets: DELETE /pets, which has no facade method yet\n"
    assert (done.returncode, done.stdout.split("\n\n")[1]) == (0, new)


ADD_PET = """  /new:
    post:
      operationId: add_pet
      requestBody: {content: {application/json: {schema: {title: NewPet, properties: {name: {type: string}}}}}}
"""


def test_the_report_names_the_hand_written_code_and_what_it_cannot_send():
    Path("openapi.yaml").write_text(FILES["openapi.yaml"] + ADD_PET)
    git("commit", "-am", "Add pets")
    Path("beeuni/pets.py").write_text("body = models.NewPet(name='a', pet_age=1)\napi.add_pet(body=body)\n")
    edit("openapi.yaml", "name: {type: string}", "name: {type: integer}, petAge: {}, fur: {}")
    edit("openapi.yaml", "add_pet", "add_pet\n      parameters: [{name: dry, in: query, schema: {}}]")
    assert run(sys.executable, SCRIPTS / "check_api.py", "HEAD").stdout.splitlines() == [
        "add_pet: NewPet.name is no longer string and may now be integer",
        "    used in beeuni/pets.py:1, beeuni/pets.py:2",
        "",
        "New:",
        "add_pet: query parameter dry, which the facade cannot send yet",
        "add_pet: the field NewPet.fur, which the facade cannot send yet",
        "add_pet: the field NewPet.petAge",
    ]


def test_an_unknown_ref_is_no_verdict():
    done = run(sys.executable, SCRIPTS / "check_api.py", "nowhere")
    assert (done.returncode, done.stdout) == (2, "")


def test_the_client_is_offered_even_if_the_tests_fail(tmp_path):
    make = tmp_path / "make"
    make.write_text('#!/bin/sh\necho "$2 failed"; exit 2\n')
    make.chmod(0o755)
    Path(MODEL).rename("beeuni_client/models/animal.py")
    Path("notes.txt").write_text("mine")
    before = git("status", "--porcelain")

    assert run(SCRIPTS / "spec_change.sh", MAKE=str(make)).returncode == 1
    assert run(SCRIPTS / "push_regenerated.sh").returncode == 0
    commit = git("show", "--name-status", "--no-renames", "origin/regenerated/main")
    assert "**fail**" in commit
    assert "check-api failed" in commit
    assert commit.endswith(f"\nA\tbeeuni_client/models/animal.py\nD\t{MODEL}\n")
    assert git("status", "--porcelain") == before


def test_a_patch_to_other_files_is_not_pushed():
    run(SCRIPTS / "spec_change.sh", MAKE=shutil.which("true"))
    edit("beeuni/__init__.py", "prompt", "text")
    Path("build/spec-change/regenerated.patch").write_text(git("diff"))
    assert "not generated" in run(SCRIPTS / "push_regenerated.sh").stderr
    assert git("ls-remote", "origin") == ""
