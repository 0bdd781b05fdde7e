"""Runs openapi-python-client on the plain form of the spec, with our templates."""

import contextlib
import io
import textwrap
from pathlib import Path

from openapi_python_client import Project
from openapi_python_client.config import Config, ConfigFile, MetaType
from openapi_python_client.parser import GeneratorData
from openapi_python_client.parser.errors import GeneratorError
from openapi_python_client.strings import safe_for_docstring

from . import operations, security
from .document import SpecError
from .schemas import is_nullable, is_secret
from .spec import Spec
from .values import Values, without_null

GENERATOR = Path(__file__).resolve().parents[1]


def render(source: Path, target: Path) -> None:
    """Write the package for a spec, unformatted. Raises `SpecError` for what cannot become right code."""
    spec = Spec(source.read_text("utf-8-sig"))
    settings = ConfigFile.load_from_path(GENERATOR / "config.yaml")
    config = Config.from_sources(settings, MetaType.NONE, source, "utf-8", overwrite=False, output_path=target)
    parsed = GeneratorData.from_dict(spec.for_parser(), config=config)
    errors = [parsed] if isinstance(parsed, GeneratorError) else _build(spec, parsed, config)
    if errors:
        raise SpecError("\n".join(f"{error.header.strip()} {error.detail or ''}" for error in errors))


def _build(spec: Spec, parsed: GeneratorData, config: Config) -> list[GeneratorError]:
    project = Project(openapi=parsed, config=config, custom_template_path=GENERATOR / "templates")
    project.env.globals.update(spec=spec, Values=Values, media=operations, security=security, without_null=without_null)
    project.env.tests.update(nullable=is_nullable, secret=is_secret)
    project.env.filters.update(literal=repr, prose=_prose)
    with contextlib.redirect_stdout(io.StringIO()):
        errors = list(project.build())
    module = project.env.get_template("serializable.py.jinja").render()
    (project.package_dir / "serializable.py").write_text(module, "utf-8")
    _set_key_header(project.package_dir / "client.py", spec.key_header)
    return errors


def _set_key_header(client: Path, header: security.KeyHeader) -> None:
    """Two defaults are not worth a copy of the stock template."""
    code = client.read_text("utf-8")
    for field, stock, value in zip(("auth_header_name", "prefix"), security.BEARER, header, strict=True):
        code = code.replace(f'{field}: str = "{stock}"', f"{field}: str = {value!r}")
    client.write_text(code, "utf-8")


def _prose(text: str, width: int = 100) -> str:
    """Text that can stand in a docstring, even at its end."""
    lines = safe_for_docstring(text).strip().splitlines()
    wrapped = "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)
    return wrapped + " " * wrapped.endswith('"')
