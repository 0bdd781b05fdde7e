"""Attach a data file, have the agent write a report on it, and download the report.

python examples/report.py sales.csv    # needs BEEUNI_API_KEY, BEEUNI_API_URL and BEEUNI_PROJECT_ID
python examples/report.py              # a sample, on a local server with a scripted agent

The policy can refuse only what the agent asks about, so give it `permission: {bash: ask, edit: ask}`.
"""

import os
import sys
import tempfile
from pathlib import Path

from beeuni import Beeuni, Policy, Project

PROMPT = "Summarise the attached file. Write the summary to report.md, at the top of your working folder."


def report_on(project: Project, data: Path, folder: Path) -> Path:
    with project.sessions.create() as session:
        result = session.run(
            PROMPT,
            files=[data],
            on_upload_progress=lambda sent, total: print(f"uploaded {sent} of {total} bytes", file=sys.stderr),
            on_permission=Policy(edit=["/report.md"], allow=["read"]),
            timeout=600,
        )
        print(result.text)
        return session.files.download("report.md", folder)


def try_a_sample() -> None:
    from beeuni.testing import LocalServer, Prompt, Say, ScriptedAgent

    def count_rows(prompt: Prompt) -> list[Say]:
        [attached] = prompt.workspace.glob("uploads/.beeuni-inbox/*/*")
        rows = len(attached.read_bytes().splitlines()) - 1
        (prompt.workspace / "report.md").write_text(f"# Sales\n\nThe file has {rows} rows.\n")
        return [Say("I am a script, not a model. I counted the rows and wrote report.md.")]

    with (
        tempfile.TemporaryDirectory() as scratch,
        LocalServer(ScriptedAgent(count_rows)) as server,
        Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
    ):
        data = Path(scratch, "sales.csv")
        data.write_text("region,units\nnorth,12\nsouth,30\n")
        print(report_on(client.project(server.project_id), data, Path(scratch)).read_text())


def main() -> None:
    if len(sys.argv) < 2:
        return try_a_sample()
    if not (data := Path(sys.argv[1])).is_file():  # before a session boots, and is billed
        sys.exit(f"{data} is not a file.")
    if Path("report.md").exists():
        sys.exit("report.md exists already; move it away first.")
    with Beeuni() as client:
        print("Saved", report_on(client.project(os.environ["BEEUNI_PROJECT_ID"]), data, Path.cwd()))


if __name__ == "__main__":
    main()
