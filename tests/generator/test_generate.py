"""`make generate` and `make check-generated`, on a small checkout of their own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from codegen.facade import Facade
from codegen.operations import METHODS
from openapi_spec_validator import validate

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    root = tmp_path_factory.mktemp("generated")
    (root / "openapi.yaml").write_text(Path(__file__).with_name("cures.yaml").read_text())
    (root / "beeuni/_async").mkdir(parents=True)
    (root / "beeuni/_async/a.py").write_text(
        "class AsyncThing:\n    async def go(self):\n        await self.aclose()\n"
    )
    (root / "generator").mkdir()
    (root / "generator/exports.toml").write_text('eager = {}\nlazy = {}\ntwins = {a = ["Thing"]}\n')
    assert generate(root).returncode == 0
    return root


@pytest.fixture
def checkout(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "checkout")


def generate(root, *options, seed="1"):
    command = [sys.executable, ROOT / "generator/generate.py", "--root", root, *options]
    return subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, text=True)


def output(root):
    trees = (root / "beeuni_client", root / "beeuni/_sync")
    return {path: path.read_bytes() for tree in trees for path in tree.rglob("*") if path.is_file()}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_output_is_the_same_each_time_and_the_check_finds_all_that_is_stale(checkout):
    assert "class Thing:\n    def go(self):\n        self.close()\n" in (checkout / "beeuni/_sync/a.py").read_text()
    assert generate(checkout, "--check", seed="2").returncode == 0
    before = output(checkout)
    edit(checkout / "openapi.yaml", "radius", "size")
    edit(checkout / "beeuni/_async/a.py", "go", "run")
    edit(checkout / "generator/exports.toml", "Thing", "Other")
    check = generate(checkout, "--check")
    assert check.returncode == 1
    assert check.stderr.splitlines()[1:] == [
        "beeuni_client/models/circle.py",
        "beeuni/_sync/a.py",
        "beeuni/__init__.py",
    ]
    assert output(checkout) == before


def test_a_refusal_names_every_problem_and_leaves_the_old_output(checkout):
    before = output(checkout)
    edit(checkout / "openapi.yaml", "/things/{id}", "/things/{sid}")
    edit(checkout / "openapi.yaml", "type: number", "type: float")
    done = generate(checkout)
    places = ["paths./things/{sid}.get", "components.schemas.Circle.properties.radius"]
    assert (done.returncode, [line.partition(": ")[0] for line in done.stderr.splitlines()[:-1]]) == (1, places)
    assert "nothing was changed" in done.stderr
    assert output(checkout) == before


def test_the_spec_is_valid_and_describes_all_that_the_facade_offers():
    spec = yaml.load((ROOT / "openapi.yaml").read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    validate(spec)
    facade = Facade(ROOT / "beeuni")
    operations = [operation for path in spec["paths"].values() for key, operation in path.items() if key in METHODS]
    offered = [each for each in operations if facade.uses(each.get("operationId"))]
    for operation in offered:
        assert operation["summary"]
        assert operation["description"]
        assert operation["x-source"] in ("documented", "inferred")

    def used_by(node, found):
        for name in set(re.findall(r'"#/components/schemas/([^"/]+)', json.dumps(node, default=str))) - found:
            found.add(name)
            used_by(spec["components"]["schemas"][name], found)
        return found

    def undescribed(schema, where):
        for name, field in schema.get("properties", {}).items():
            # A comma in an unquoted flow mapping turns the rest of a description into a key.
            if not field.keys() & {"description", "$ref"} or any(" " in key for key in field):
                yield f"{where}.{name}"
            yield from undescribed(field.get("items", field), f"{where}.{name}")

    not_offered_yet = used_by(operations, set()) - used_by(offered, set())
    schemas = {name: each for name, each in spec["components"]["schemas"].items() if name not in not_offered_yet}
    assert [name for name, schema in schemas.items() if "description" not in schema] == []
    assert [field for name, schema in schemas.items() for field in undescribed(schema, name)] == []
