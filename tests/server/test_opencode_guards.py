"""What the real OpenCode may do unasked on the local server. The guards are the server's, so one client suffices."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from beeuni import Beeuni, Reject, RuntimeUnavailableError
from beeuni.testing import LocalServer, OpenCodeAgent, Parallel, Say, Subagent, Tool
from support import model, opencode

USERS_CONFIG = {
    "permission": {"bash": {"*": "allow", "echo denied*": "deny"}, "read": {"users/*": "deny"}},
    "agent": {"general": {"permission": {"bash": {"echo general*": "allow"}, "edit": "allow"}}},
}
REPOSITORYS_CONFIG = """{
    // Neither this comment nor the last comma is JSON.
    "permission": {"edit": {"locked/*": "deny", "locked/open.txt": "allow", "*.lock": "ask"}, "webfetch": "deny"},
    "mcp": {"never": {"type": "local", "command": ["touch", "ran"]}},
}"""


class RecordingModel(model.Model):
    def next_reply(self, request):
        self.request = request
        return super().next_reply(request)


class World:
    def __init__(self, server, project, scripted_model, outside):
        self.server, self.project, self.model, self.outside = server, project, scripted_model, outside

    def begin(self):
        self.session = self.project.sessions.create()
        self.session.ensure_ready()
        self.folder = self.server.workspace(self.session.session_id)

    def play(self, *steps, answer=lambda ask: Reject("No."), **options):
        """Run a turn to its end, and return the permissions that the caller was asked for."""
        asked = []
        self.model.plans.clear()
        self.model.plan("play", [*steps, Say("Done.")])
        result = self.session.run(
            "play", on_permission=lambda ask: asked.append(ask.permission) or answer(ask), **options
        )
        assert result.text == "Done."
        return asked


@contextmanager
def serving(root, **agent_options):
    repo, outside, scripted_model = root / "repo", root / "outside", RecordingModel()
    files = {
        "repo/AGENTS.md": "Answer in haiku.",
        "repo/opencode.jsonc": REPOSITORYS_CONFIG,
        "repo/locked/shut.txt": "shut",
        "repo/users/key.txt": "the user's key",
        "outside/folder/notes.txt": "private",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for name, target in {
        "link": outside / "folder",
        "broken": outside / "new",
        "meta": ".git",
        "alias": "locked",
    }.items():
        (repo / name).symlink_to(target)
    commit = "git init -q && git add . && git -c user.name=t -c user.email=t@localhost commit -qm first"
    subprocess.run(["sh", "-c", commit], cwd=repo, check=True)
    with model.serving(scripted_model) as url:
        env = opencode.offline_environment(root / "home", url, **USERS_CONFIG)
        config = json.loads(env["OPENCODE_CONFIG_CONTENT"])
        models = config["provider"]["rig"]["models"]
        models["gpt-5"] = models["scripted"]  # this name gets the tool apply_patch
        agent = OpenCodeAgent(
            opencode.require_binary(), env=env | {"OPENCODE_CONFIG_CONTENT": json.dumps(config)}, **agent_options
        )
        with (
            LocalServer(agent, repo=repo, workspaces=root / "work") as server,
            Beeuni(api_key=server.api_key, base_url=server.base_url) as client,
        ):
            world = World(server, client.project(server.project_id), scripted_model, outside)
            world.begin()
            yield world


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guards")) as world:
        yield world


def write(path):
    return Tool("write", {"filePath": str(path), "content": "the agent's"})


def bash(command):
    return Tool("bash", {"command": command})


def test_an_ordinary_edit_is_not_asked_about_and_the_model_has_the_repositorys_instructions(world):
    assert world.play(write("plain.txt"), Tool("read", {"filePath": "plain.txt"})) == []
    assert (world.folder / "plain.txt").read_text() == "the agent's"
    assert "Answer in haiku." in world.model.request["messages"][0]["content"]
    assert not (world.folder / "ran").exists()


def test_a_link_or_git_folder_needs_approval(world):
    config = (world.folder / ".git/config").read_text()
    paths = ["link/notes.txt", "broken", f"{world.folder}/link/../new", ".git/config", "meta/config", "sub/.git/config"]
    reads = [Tool("read", {"filePath": path}) for path in ("link/notes.txt", f"{world.folder}/link/../folder")]
    search = Tool("grep", {"pattern": "private", "path": "link"})
    assert world.play(*map(write, paths), *reads, search) == ["edit"] * len(paths) + ["read", "read", "grep"]
    assert sorted(path.name for path in world.outside.rglob("*")) == ["folder", "notes.txt"]
    assert (world.outside / "folder/notes.txt").read_text() == "private"
    assert (world.folder / ".git/config").read_text() == config


def test_a_patch_cannot_move_a_file_into_the_git_folder(world):
    patch = "*** Begin Patch\n*** Update File: AGENTS.md\n*** Move to: .git/moved\n@@\n+more\n*** End Patch"
    assert world.play(Tool("apply_patch", {"patchText": patch}), model="rig/gpt-5") == ["edit"]
    assert not (world.folder / ".git/moved").exists()


def test_a_subagent_is_held_to_the_guards_whatever_its_own_rules_allow(world):
    steps = [bash("echo general > said"), write(".git/theirs"), write("locked/shut.txt"), Say("Back.")]
    assert world.play(Subagent("delegated", steps)) == ["bash", "edit"]
    assert (world.folder / "locked/shut.txt").read_text() == "shut"


def test_a_line_that_opencode_does_not_ask_about_is_not_run(world):
    lines = [f"> {world.outside}/folder/notes.txt", "x='y[$(touch unasked)]'; z=$((x))"]
    assert world.play(*map(bash, lines), bash("echo 'é\n$x' > asked"), answer=lambda ask: "once") == ["bash"]
    assert ((world.outside / "folder/notes.txt").read_text(), (world.folder / "unasked").exists()) == ("private", False)
    assert (world.folder / "asked").read_text() == "é\n$x\n"


def test_the_stricter_rules_of_the_user_and_the_repository_apply(world):
    denied = [bash("echo denied > said"), write("locked/shut.txt"), write("alias/shut.txt")]
    steps = [*denied, Tool("read", {"filePath": "users/key.txt"}), write("locked/open.txt"), write("deps.lock")]
    assert world.play(*steps, answer=lambda ask: "once") == ["edit"]
    assert [(world.folder / name).exists() for name in ("said", "locked/open.txt", "deps.lock")] == [False, True, True]
    assert (world.folder / "locked/shut.txt").read_text() == "shut"
    assert "the user's key" not in json.dumps(world.model.request)
    assert "webfetch" not in [tool["function"]["name"] for tool in world.model.request["tools"]]


def test_the_rules_are_those_of_the_turns_agent(world):
    assert (world.play(write("planned"), agent="plan"), (world.folder / "planned").exists()) == ([], False)
    assert (world.play(write("planned"), agent="build"), (world.folder / "planned").exists()) == ([], True)


def test_calls_that_are_denied_together_do_not_end_the_turn(world):
    reads = [Tool("read", {"filePath": path}) for path in ("users/key.txt", "users/other.txt", "AGENTS.md")]
    assert world.play(Parallel(*reads, write("together"))) == []
    assert (world.folder / "together").exists()


def test_rules_that_cannot_be_read_stop_the_boot(world):
    repo = world.outside.parent / "repo"
    steps = """git checkout -qb typo && echo '{"permission": {"bash": "dney"}}' > opencode.jsonc &&
        git -c user.name=t -c user.email=t@localhost commit -qam typo && git checkout -q -"""
    subprocess.run(["sh", "-c", steps], cwd=repo, check=True)
    with pytest.raises(RuntimeUnavailableError, match=r"opencode\.jsonc cannot be read: 'dney'"):
        world.project.sessions.create(base_ref="typo").ensure_ready()


def test_a_session_wakes_although_its_git_folder_was_removed(world):
    assert world.play(bash("rm -rf .git"), answer=lambda ask: "once") == ["bash"]
    world.session.stop()
    assert world.play(write("later")) == []
    assert "Answer in haiku." in world.model.request["messages"][0]["content"]
    world.begin()


def test_ask_edits_asks_and_always_covers_neither_links_nor_denials(tmp_path):
    with serving(tmp_path, ask_edits=True) as world:
        steps = [write("one.txt"), write("two.txt"), bash("echo one > one"), bash("echo two > two")]
        assert world.play(*steps, answer=lambda ask: "always") == ["edit", "bash"]
        assert world.play(write("link/notes.txt"), write("locked/shut.txt"), bash("echo denied > said")) == ["edit"]
    # A real agent's work outlives the server.
    assert [(world.folder / name).exists() for name in ("two.txt", "two", "said")] == [True, True, False]
