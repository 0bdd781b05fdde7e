"""The SDK's scripts keep their files out of everyone's way, and leave none behind."""

import os
import random
import shutil

import pytest

from beeuni import ApiError
from beeuni._core.workspace import folders, scratch


@pytest.fixture
def local(tmp_path):
    (tmp_path / "local").mkdir()
    return tmp_path / "local"


@pytest.mark.parametrize(("size", "up", "down"), [(10, 2, 2), (scratch.MOST_INLINE_OUTPUT, 4, 4)])
@pytest.mark.parametrize("has_repository", [True, False])
def test_small_bytes_ride_with_the_command(session, server, workspace, local, size, up, down, has_repository):
    if not has_repository:
        shutil.rmtree(workspace / ".git")
    (local / "data").write_bytes(data := random.Random(1).randbytes(size))
    before = len(server.received())
    session.files.upload_dir(local, "to")
    assert len(server.received()) - before == up
    assert (session.files.download_dir("to", local / "back") / "data").read_bytes() == data
    assert len(server.received()) - before == up + down
    assert not list(workspace.rglob(".beeuni*"))


def test_git_clean_does_not_reach_the_folder(session, workspace, local, monkeypatch):
    monkeypatch.setattr(folders, "UNPACK", folders.UNPACK.replace("merge check", "git clean -ffdxq; merge check"))
    (workspace / "untracked").touch()
    (local / "a.txt").write_text("new")
    session.files.upload_dir(local, overwrite=True)
    assert (workspace / "a.txt").read_text() == "new"
    assert not (workspace / "untracked").exists()


def test_only_an_abandoned_folder_is_cleared(session, workspace):
    places = [workspace / ".git" / f"{scratch.PREFIX}old", workspace / f"{scratch.PREFIX}old"]
    for folder in *places, (busy := workspace / ".git" / f"{scratch.PREFIX}busy"):
        folder.mkdir()
        (folder / "input").touch()
        os.utime(folder, (0, 0))
    for folder in places:
        os.utime(folder / "input", (0, 0))
    session.diff()
    assert list(workspace.rglob(".beeuni*")) == [busy]


def test_an_upload_whose_script_never_runs_is_removed(session, server, workspace, local):
    (local / "data").write_bytes(random.Random(1).randbytes(scratch.MOST_INLINE_INPUT))
    server.faults.fail("exec_command", 400, skip=1)
    with pytest.raises(ApiError):
        session.files.upload_dir(local)
    assert server.received("upload_file")
    assert not list(workspace.rglob(".beeuni*"))
