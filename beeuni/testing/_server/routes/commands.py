"""The exec route, and the proxy in front of it."""

import asyncio

from ..._wire import Json, Refusal
from ..routing import RUNTIME, Call, route
from .files import folder_of

DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS = 120_000, 600_000
MOST_RUNS = 4


@route("POST", RUNTIME + "/beeuni/env-rpc")
async def exec_command(call: Call) -> Json:
    sandbox, values, body = call.sandbox, call.platform.values, call.fields("op", "args", op=str, args=dict)
    match body["op"], {"cwd": ".", "env": {}, "timeout": DEFAULT_TIMEOUT_MS, **body["args"]}:
        case "exec", {"command": str(command), "cwd": cwd, "env": dict(env), "timeout": int(timeout)} if command:
            folder, seconds = folder_of(call).locate(cwd), min(timeout, LONGEST_TIMEOUT_MS) / 1000
        case _:
            return {"ok": False, "error": {"code": "invalid", "message": "only op exec with a command is served"}}

    # A hosted sandbox has its workspace at /workspace, where the SDK's scripts look unless they are told otherwise.
    variables = {"BEEUNI_WORKSPACE": str(folder_of(call).root), **{name: str(value) for name, value in env.items()}}
    # The command runs on when the proxy gives up, and an older proxy then sends the request again.
    for _ in range(MOST_RUNS if values.proxy_repeats else 1):
        run = sandbox.commands.start(command, folder, variables, seconds)
        done, _ = await asyncio.wait([run], timeout=values.proxy_seconds)
        if sandbox.status != "active":
            break
        if done:
            return {"ok": True, "value": run.result()}
    raise Refusal(502, "sandbox upstream unreachable", hop="daemon")
