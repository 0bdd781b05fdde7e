"""The fixtures, as a user's project gets them."""

import subprocess
import sys

USERS_TESTS = """
import asyncio, sys, pytest

def test_nothing_is_loaded_until_a_fixture_is_used():
    assert "pytest_beeuni" in sys.modules
    assert not {"beeuni", "httpx", "starlette"} & set(sys.modules)

def test_blocking(beeuni_server, beeuni_client, beeuni_agent):
    from beeuni.testing import Say
    beeuni_agent.script = [Say("Scripted.")]
    beeuni_server.faults.drop("create_prompt", after=True)
    assert beeuni_client.project(beeuni_server.project_id).sessions.create().run("hi").text == "Scripted."

def test_asyncio(beeuni_server, beeuni_async_client):
    assert asyncio.run(beeuni_async_client.projects.list())[0].project_id == beeuni_server.project_id

@pytest.mark.parametrize("beeuni_files", [{"src/a.py": "x = 1"}])
def test_a_repository(beeuni_project, beeuni_repo):
    def work(session, value):
        session.exec(f"echo x = {value} > src/a.py", check=True)
        session.commit("Change x")
        return session.create_change_request("Change x").cr_id, session.diff()

    [outcome] = beeuni_project.map(work, [2])
    request, diff = outcome.value
    assert [file.path for file in diff.files] == ["src/a.py"]
    beeuni_project.change_requests.merge(request)
    assert (beeuni_repo / "src/a.py").read_text().strip() == "x = 2"
"""


def test_the_fixtures_work_in_a_users_project_and_cost_nothing_unused(tmp_path):
    (tmp_path / "test_mine.py").write_text(USERS_TESTS)
    done = subprocess.run([sys.executable, "-m", "pytest", "-W", "error"], cwd=tmp_path, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout
