"""One turn on the local server: a streamed answer, a tool call and an approved ask. Run it with `make demo`."""

from beeuni import Beeuni, Policy
from beeuni.testing import LocalServer, Say, Script, ScriptedAgent, Think, Tool

SCRIPT: Script = [
    Think("The quickest way to know is to run the tests."),
    Say("Let me ", "run the tests."),
    Tool("bash", {"command": "pytest -q"}, output="FAILED test_dates.py::test_leap_day", ask=True),
    Say("CI fails because ", "test_leap_day ", "expects 29 February ", "in 2100, ", "which is no leap year."),
]


def main() -> None:
    print("The agent in this demo is scripted: no model, account or network is involved.\n")
    with (
        LocalServer(ScriptedAgent(SCRIPT)) as server,
        Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
        client.project(server.project_id).sessions.create() as session,
        session.run_stream("Why does CI fail?", on_permission=Policy(commands=["pytest -q"])) as turn,
    ):
        for event in turn:
            if event.type == "text":
                print(event.text, end="", flush=True)
            elif event.type == "permission":
                print(f"\n[ask]  may it run {event.ask.command!r}? The policy decides.")
            elif event.type == "tool" and event.part.state.status == "completed":
                print(f"[tool] {event.part.tool}: {event.part.state.output}")
        print(f"\n\nresult.text = {turn.result().text!r}")


if __name__ == "__main__":
    main()
