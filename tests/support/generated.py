"""A client that is generated from a test's own spec."""

import asyncio
import importlib
import os
import subprocess
import sys

import httpx


class Package:
    """The package in `folder`, whose parent must be on `sys.path`."""

    def __init__(self, folder):
        self.folder = folder
        self.root = importlib.import_module(folder.name)
        self.models = self.module("models")
        self.requests = []

    def module(self, name):
        return importlib.import_module(f"{self.folder.name}.{name}")

    def call(self, operation, response, *args, blocking=True, **kwargs):
        transport = httpx.MockTransport(lambda request: self.requests.append(request) or response)
        client = self.root.Client(base_url="http://127.0.0.1", httpx_args={"transport": transport})
        endpoint = self.module(f"api.things.{operation}")
        if blocking:
            return endpoint.sync_detailed(*args, client=client, **kwargs)
        return asyncio.run(endpoint.asyncio_detailed(*args, client=client, **kwargs))


def type_errors(folder):
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "--no-error-summary", folder.name]
    done = subprocess.run([*command, f"--cache-dir={os.devnull}"], cwd=folder.parent, capture_output=True, text=True)
    return done.stdout + done.stderr
