"""The addresses of a sandbox's ports."""

import re
from urllib.parse import quote, urlsplit

LOOPBACK = ("localhost", "127.0.0.1")
RESERVED_PORTS = (22, 4096, 8000)
# A localhost link to one of these pages is about Beeuni's own app, and not about the sandbox.
APP_PAGES = re.compile(
    r"/(connectors|settings|dashboard|projects|agents|skills|tools|commands|support|changelog|files|p|browser|desktop"
    r"|terminal|sessions|services|workspace|channels|scheduled-tasks|marketplace|templates|tunnel|admin|auth)([/?#]|$)"
)
ORIGIN = r"https?://(?:localhost|127\.0\.0\.1)"
PAGE = r"(?P<page>[/?#].*)?"
PROXIED = (
    rf"{ORIGIN}:8000/proxy/(?P<port>\d{{1,5}}){PAGE}",
    rf"https?://[^/]+/v1/p/[^/]+/(?P<port>\d{{1,5}}){PAGE}",
    rf"https?://p(?P<port>\d{{1,5}})-[\w-]+\.localhost(?::\d+)?{PAGE}",
)
LOCAL = rf"{ORIGIN}:(?P<port>\d{{1,5}}){PAGE}"


class PreviewDomain:
    """What a client has learnt of its deployment's own domain for previews, which is the same for every session."""

    def __init__(self) -> None:
        self.is_known = False
        self.template: str | None = None

    def learn(self, template: str | None) -> None:
        self.template = template
        self.is_known = True


def preview_url(base_url: str, template: str | None, sandbox_id: str, port: int, path: str) -> str:
    # A path taken from Markdown may run on into the link's target.
    path = re.split(r"\]\(|%5D\(", path)[0]
    path = "/" + quote(path.removeprefix("/"), safe="/?#[]@!$&'()*+,;=:%")
    if any(segment.lower().replace("%2e", ".") == ".." for segment in re.split(r"[?#]", path)[0].split("/")):
        raise ValueError("path must not have a .. in it, which would leave the port")
    label, base = sandbox_id.lower().replace("_", "-"), urlsplit(base_url)
    if template and "{port}" in template and "{sandbox}" in template:
        return template.replace("{port}", str(port)).replace("{sandbox}", label).rstrip("/") + path
    if base.hostname in LOOPBACK:
        return f"{base.scheme}://p{port}-{label}.localhost{f':{base.port}' if base.port else ''}{path}"
    return f"{base_url}/p/{quote(sandbox_id, safe='')}/{port}{path}"


def locate(url: str) -> tuple[int, str] | None:
    """Return the sandbox's port and page that a URL in an agent's text means, if it means one."""
    url = url.strip().lstrip("\"'`<([").rstrip("\"'`>)].,;:!?")
    for pattern in (*PROXIED, LOCAL):
        if found := re.fullmatch(pattern, url, re.IGNORECASE | re.ASCII):
            port, page = int(found["port"]), found["page"] or "/"
            is_ours = port in RESERVED_PORTS or (pattern is LOCAL and APP_PAGES.match(page))
            return None if is_ours or not 1 <= port <= 65_535 else (port, page)
    return None
