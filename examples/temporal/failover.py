"""Kills a worker in the middle of a turn, and checks that a second one finishes it. `make temporal` runs it."""

import asyncio
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from temporalio.client import Client, WorkflowFailureError
from worker import TASK_QUEUE, AskAgent

from beeuni import Beeuni
from beeuni.testing import Fail, Gate, LocalServer, Say, ScriptedAgent


def start(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, **options))
    stack.callback(process.kill)
    return process


async def start_temporal(stack, binary):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--headless", "--ip", "127.0.0.1", "--port", str(port), "--log-level", "never"]
    process = start(stack, binary, "server", "start-dev", *options, stdout=subprocess.DEVNULL, env={})
    while process.poll() is None:
        try:
            return await Client.connect(f"127.0.0.1:{port}")
        except RuntimeError:
            await asyncio.sleep(0.2)
    sys.exit("The Temporal server did not start.")


def statuses(server):
    with Beeuni(api_key=server.api_key, base_url=server.base_url) as client:
        return [info.status for info in client.project(server.project_id).sessions.list()]


def expect(what, found, expected):
    print(f"{what}: {found!r}")
    if found != expected:
        sys.exit(f"Expected {expected!r}.")


async def main(stack, binary):
    midway, played = Gate(), []

    def script(prompt):
        played.append(prompt.text)
        return [Fail("The model is unknown.")] if prompt.text == "Fail" else [Say("Begun, ", midway, "and finished.")]

    server = stack.enter_context(LocalServer(ScriptedAgent(script)))
    temporal = await start_temporal(stack, binary)

    def start_worker():
        env = {"BEEUNI_API_KEY": server.api_key, "BEEUNI_API_URL": server.base_url}
        env["BEEUNI_PROJECT_ID"] = server.project_id
        env["TEMPORAL_ADDRESS"] = temporal.service_client.config.target_host
        return start(stack, sys.executable, "-u", Path(__file__).with_name("worker.py"), env=env)

    async def ask(prompt):
        return await temporal.start_workflow(AskAgent.run, prompt, id=prompt, task_queue=TASK_QUEUE)

    first, handle = start_worker(), await ask("Work")
    await asyncio.to_thread(midway.wait_until_reached)
    first.kill()
    print("Killed the first worker in the middle of the turn.")
    start_worker()
    while len(server.received("stream_events")) < 2:
        await asyncio.sleep(0.1)
    midway.open()
    expect("The answer", await handle.result(), "Begun, and finished.")
    expect("Prompts stored", sum(post.status == 202 for post in server.received("create_prompt")), 1)
    expect("Turns that the agent ran", played, ["Work"])
    expect("The sessions", statuses(server), ["stopped"])

    print("\nNow a workflow that is cancelled.")
    midway = Gate()
    handle = await ask("Wait")
    await asyncio.to_thread(midway.wait_until_reached)
    await handle.cancel()
    while "running" in statuses(server):
        await asyncio.sleep(0.2)
    expect("The sessions", statuses(server), ["stopped"] * 2)

    print("\nNow a turn that fails for good.")
    try:
        await (await ask("Fail")).result()
    except WorkflowFailureError as failure:
        expect(
            "The error, and whether it is final",
            (failure.cause.cause.type, failure.cause.cause.non_retryable),
            ("TurnError", True),
        )
    else:
        sys.exit("Expected the workflow to fail.")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with ExitStack() as stack:
        asyncio.run(asyncio.wait_for(main(stack, sys.argv[1]), 120))
