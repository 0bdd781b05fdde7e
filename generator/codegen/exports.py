"""Renders the package's public names, which type checkers, the docs and the lazy loader each need in their own form."""

import tomllib
from pathlib import Path

import jinja2

TEMPLATES = Path(__file__).parents[1] / "templates"


def render_exports(path: Path) -> str:
    exports = tomllib.loads(path.read_text("utf-8"))
    lazy = {name: (module, name) for module, names in exports["lazy"].items() for name in names}
    for module, names in exports["twins"].items():
        for name in names:
            lazy[name] = (f"._sync.{module}", name)
            if name.islower():
                lazy[f"async_{name}"] = (f"._async.{module}", name)
            else:
                lazy[f"Async{name}"] = (f"._async.{module}", f"Async{name}")
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), trim_blocks=True)
    return templates.get_template("exports.py.jinja").render(eager=exports["eager"], lazy=lazy)
