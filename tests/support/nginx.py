"""A real nginx on loopback, in front of a local server."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.files import eventually

INSTALLED = Path(__file__).parents[2] / ".tools/nginx"
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {http}
    server {{
        listen 127.0.0.1:{port};
        location / {{
            proxy_pass {upstream};
            proxy_http_version 1.1;
            proxy_buffering off;
            {location}
        }}
    }}
}}
"""


def require_binary():
    binary = shutil.which("nginx", path=f"{INSTALLED}/bin:{INSTALLED}/sbin") or shutil.which("nginx")
    if not binary:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is missing: `make .tools/nginx` installs it")
    return binary


@contextmanager
def nginx(server, folder, *, location="", http=""):
    """Yield the base URL to use. `location` and `http` are directives for those blocks."""
    binary = require_binary()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = CONFIG.format(port=port, upstream=server.base_url.removesuffix("/v1"), location=location, http=http)
    # As root it would look up a default group, which not every machine has.
    (folder / "nginx.conf").write_text(("user root root;" if os.geteuid() == 0 else "") + config)
    with subprocess.Popen([binary, "-p", folder, "-c", "nginx.conf", "-e", "errors.log"]) as process:
        try:
            eventually(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
            assert process.poll() is None, (folder / "errors.log").read_text()
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()
