"""The environment's proxy settings, as far as the SDK must judge them."""

import ipaddress
import os
import sys
import urllib.request

import httpx

from . import settings

SCHEMES = ("http", "https", "all")
FIRST_PROCESS = os.getpid()


def is_loopback(host: str) -> bool:
    """Whether a host is this machine. A proxy cannot reach it for us, and would only be handed the key."""
    try:
        return (address := ipaddress.ip_address(host)).is_loopback or address.is_unspecified
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")


def from_environment() -> dict[str, httpx.URL]:
    """Return each proxy by its variable's name. The `ValueError` for a malformed one does not show its password."""
    found = {}
    for scheme, value in _settings().items():
        if scheme in SCHEMES and value:
            name = f"{scheme.upper()}_PROXY"
            try:
                found[name] = httpx.Proxy(value if "://" in value else f"http://{value}").url
            except (ValueError, httpx.InvalidURL):
                raise ValueError(f"{name} must look like http://host:port or socks5://host:port") from None
            if not found[name].host or not settings.has_valid_port(found[name]):
                raise ValueError(f"{name} needs a host, and a port from 1 to 65535")
    return found


def _settings() -> dict[str, str]:
    """With no variable set, Python asks the system. On macOS that can crash a forked process."""
    if sys.platform == "darwin" and os.getpid() != FIRST_PROCESS:
        return urllib.request.getproxies_environment()
    return urllib.request.getproxies()
