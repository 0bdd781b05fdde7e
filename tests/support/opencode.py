"""The real OpenCode, offline, with a scratch home and a scripted model."""

import json
import os
from pathlib import Path

import pytest

from support.model import CONTEXT_TOKENS

BINARY = Path(__file__).parents[2] / ".tools/node_modules/.bin/opencode"
PRICES = {"input": 1000, "output": 2000, "cache_read": 100}
"""For a million tokens."""
DISABLED = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "CLAUDE_CODE", "EXTERNAL_SKILLS")


def require_binary():
    if not BINARY.exists():
        reason = "OpenCode is not installed: `make test` installs it, and needs Node's npm for that"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return BINARY


def offline_environment(home, model_url, **config):
    # With these two in place OpenCode skips its background npm install.
    (home / "config/opencode/node_modules").mkdir(parents=True)
    lock = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
    (home / "config/opencode/package-lock.json").write_text(json.dumps(lock))
    # And with any `rg` on the path it downloads none. No test searches.
    (home / "bin").mkdir()
    (home / "bin/rg").write_text("#!/bin/sh\nexit 1\n")
    (home / "bin/rg").chmod(0o755)
    model = {"tool_call": True, "reasoning": True, "limit": {"context": CONTEXT_TOKENS, "output": 4000}}
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": model_url, "apiKey": "unused"},
        "models": {"scripted": {**model, "cost": PRICES}, "unpriced": model},
    }
    config |= {
        "model": "rig/scripted",
        "small_model": "rig/scripted",
        "enabled_providers": ["rig"],
        "provider": {"rig": provider},
        "share": "disabled",
        **dict.fromkeys(("autoupdate", "lsp", "formatter"), False),
    }
    return {
        "HOME": str(home),
        "PATH": f"{os.environ['PATH']}{os.pathsep}{home / 'bin'}",
        "OPENCODE_PURE": "1",
        "OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS": "true",
        "OPENCODE_CONFIG_CONTENT": json.dumps(config),
        **{f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("config", "data", "cache", "state")},
        **{f"OPENCODE_DISABLE_{feature}": "1" for feature in DISABLED},
    }
