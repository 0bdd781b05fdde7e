"""`make generate` and `make check-generated`, on a small checkout of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from openapi_spec_validator import validate

ROOT = Path(__file__).parents[2]


@pytest.fixture
def checkout(tmp_path):
    (tmp_path / "openapi.yaml").write_text(Path(__file__).with_name("cures.yaml").read_text())
    (tmp_path / "beeuni/_async").mkdir(parents=True)
    (tmp_path / "beeuni/_async/a.py").write_text(
        "class AsyncThing:\n    async def go(self):\n        await self.aclose()\n"
    )
    assert generate(tmp_path).returncode == 0
    return tmp_path


def generate(root, *options, seed="1"):
    command = [sys.executable, ROOT / "generator/generate.py", "--root", root, *options]
    return subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, text=True)


def output(root):
    trees = (root / "beeuni_client", root / "beeuni/_sync")
    return {path: path.read_bytes() for tree in trees for path in tree.rglob("*") if path.is_file()}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_output_is_the_same_each_time_and_the_check_finds_either_tree_stale(checkout):
    assert "class Thing:\n    def go(self):\n        self.close()\n" in (checkout / "beeuni/_sync/a.py").read_text()
    assert generate(checkout, "--check", seed="2").returncode == 0
    before = output(checkout)
    edit(checkout / "openapi.yaml", "radius", "size")
    edit(checkout / "beeuni/_async/a.py", "go", "run")
    check = generate(checkout, "--check")
    assert check.returncode == 1
    assert check.stderr.split("\n")[1:3] == ["beeuni_client/models/circle.py", "beeuni/_sync/a.py"]
    assert output(checkout) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [("/things/{id}", "/things/{sid}"), ("ok, content: {application/json", "ok, content: {application/zip")],
    ids=["misnamed path parameter", "dropped response"],
)
def test_a_warning_fails_and_leaves_the_old_output(checkout, old, new):
    before = output(checkout)
    edit(checkout / "openapi.yaml", old, new)
    done = generate(checkout)
    assert (done.returncode, "nothing was changed" in done.stderr) == (1, True)
    assert output(checkout) == before


def test_the_spec_is_valid_and_describes_every_operation_and_field():
    spec = yaml.safe_load((ROOT / "openapi.yaml").read_text("utf-8"))
    validate(spec)
    operations = [
        operation for path in spec["paths"].values() for key, operation in path.items() if key != "parameters"
    ]
    for operation in operations:
        assert operation["summary"]
        assert operation["description"]
        assert operation["x-source"] in ("documented", "inferred")

    def undescribed(schema, where):
        for name, field in schema.get("properties", {}).items():
            # A comma in an unquoted flow mapping turns the rest of a description into a key.
            if not field.keys() & {"description", "$ref"} or any(" " in key for key in field):
                yield f"{where}.{name}"
            yield from undescribed(field.get("items", field), f"{where}.{name}")

    schemas = spec["components"]["schemas"]
    assert [name for name, schema in schemas.items() if "description" not in schema] == []
    assert [field for name, schema in schemas.items() for field in undescribed(schema, name)] == []
