"""Each override in `generator/templates` has a check that it passes, and that the stock template fails."""

import copy
import datetime
import io
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from codegen.render import render

from support.generated import Package

HERE = Path(__file__).parent
GENERATOR = HERE.parents[1] / "generator"
CURES = []


class Things(Package):
    def thing(self, **fields):
        return self.models.Thing.from_dict({"id": "1", **fields})


@pytest.fixture(scope="module")
def packages(importable):
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--meta=none", "--fail-on-warning"]
    command += ["--path", HERE / "cures.yaml", "--config", GENERATOR / "config.yaml", "--output-path"]
    subprocess.run([*command, importable / "stock"], check=True, capture_output=True)
    render(HERE / "cures.yaml", importable / "cured")
    return Things(importable / "cured"), Things(importable / "stock")


def cure(check):
    CURES.append(check)
    return check


@cure
def an_unknown_enum_value_arrives(package):
    assert package.thing(colour="mauve").to_dict()["colour"] == "mauve"


@cure
def a_missing_required_field_is_named(package):
    with pytest.raises(ValueError, match="Thing lacks the required field 'id'"):
        package.models.Thing.from_dict({})


@cure
def an_absent_field_is_none(package):
    assert package.thing().parent is None


@cure
def null_in_an_optional_field_is_none(package):
    thing = package.thing(colour=None, at=None, parent=None, children=None)
    assert (thing.colour, thing.at, thing.parent, thing.children) == (None,) * 4


@cure
def type_keeps_its_name(package):
    assert package.thing(type="box").type == "box"


@cure
def a_union_goes_by_its_tag(package):
    assert package.thing(shape={"kind": "circle", "radius": 2}).shape.radius == 2
    with pytest.raises(ValueError, match="Circle lacks"):
        package.thing(shape={"kind": "circle"})


@cure
def an_unknown_member_has_its_fields(package):
    shape = copy.deepcopy(package.thing(shape={"kind": "star", "points": 5}).shape)
    assert (shape.kind, shape.points) == ("star", 5)


@cure
def free_form_objects_are_dicts(package):
    assert package.thing(metadata={"a": [1]}).metadata == {"a": [1]}
    assert package.models.Change(extra={"a": None}).to_dict() == {"extra": {"a": None}}


@cure
def omitted_and_null_stay_apart_in_a_copy(package):
    changes = copy.deepcopy([package.models.Change(), package.models.Change(name=None)])
    assert changes[0].name is package.module("types").UNSET
    assert [change.to_dict() for change in changes] == [{}, {"name": None}]


@cure
def a_secret_stays_out_of_the_repr(package):
    assert "hunter2" not in repr(package.thing(key="hunter2"))


@cure
def timestamps_are_read_as_utc(package):
    texts = ["2026-01-02t03:04:05z", "2026-01-02 03:04:05", "2026-01-02T03:04:05.000000001-00:00"]
    assert {package.thing(at=text).at for text in texts} == {datetime.datetime(2026, 1, 2, 3, 4, 5, 0, datetime.UTC)}


@cure
def dots_cannot_climb_out_of_a_path(package):
    for value in ("..", ".", ""):
        with pytest.raises(ValueError, match="id must not be"):
            package.call("get_thing", httpx.Response(200, json={"id": "1"}), value)


@cure
def any_status_is_kept(package):
    response = package.call("get_thing", httpx.Response(524, json={"error": "late"}), "1")
    assert (response.status_code, response.parsed.error) == (524, "late")


@cure
def an_html_error_page_keeps_its_status(package):
    response = package.call("get_thing", httpx.Response(502, html="<h1>Bad gateway</h1>"), "1")
    assert (response.status_code, response.parsed) == (502, None)


@cure
def a_file_cannot_hold_the_multipart_boundary(package):
    content = b"before\r\n--+++\r\nafter"
    form = package.models.Form(file=package.module("types").File(io.BytesIO(content), "a.bin"))
    package.call("send_file", httpx.Response(204), body=form)
    request = package.requests[-1]
    boundary = request.headers["content-type"].partition("boundary=")[2].encode()
    assert content in request.read().split(b"--" + boundary)[1]


@cure
def an_endpoint_builds_its_request_without_sending_it(package):
    call = package.module("api").get_thing("a/b")
    assert (call.kwargs["url"], call.parse(httpx.Response(200, json={"id": "1"})).id) == ("/things/a%2Fb", "1")


@cure
def models_load_on_first_use(package):
    name = package.folder.name
    code = f"import sys; from {name}.models import Circle; assert '{name}.models.thing' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], cwd=package.folder.parent, capture_output=True).returncode == 0


@cure
def reading_a_model_imports_nothing(package):
    package.thing(shape={"kind": "star"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, f"{package.folder.name}.models.circle", None)
        assert package.thing(shape={"kind": "circle", "radius": 1}).shape.radius == 1


@pytest.mark.parametrize("check", CURES, ids=lambda check: check.__name__)
def test_cure(packages, check):
    cured, stock = packages
    check(cured)
    with pytest.raises((Exception, pytest.fail.Exception)):
        check(stock)
