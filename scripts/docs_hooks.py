"""MkDocs hooks that let the pages be written for reading in the repository."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[1]
LINK_OUT_OF_DOCS = re.compile(r"\]\(\.\./([^)#]+)[^)]*\)")


def on_files(files: Files, config: MkDocsConfig) -> None:
    pages = files.documentation_pages()
    index = next((page.content_string for page in pages if page.src_uri == "index.md"), "")
    order = ["index.md", *re.findall(r"\]\(([\w-]+\.md)", index), *sorted(page.src_uri for page in pages)]
    config.nav = sorted((page.src_uri for page in pages), key=order.index)

    # The site gets a copy of each file that a page links to, as text that a browser will show.
    for path in {path for page in pages for path in LINK_OUT_OF_DOCS.findall(page.content_string)}:
        if (ROOT / path).is_file():
            files.append(File.generated(config, f"source/{path}.txt", abs_src_path=str(ROOT / path)))


def on_page_markdown(markdown: str, **_: object) -> str:
    return LINK_OUT_OF_DOCS.sub(r"](source/\1.txt)", markdown)
