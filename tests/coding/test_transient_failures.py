"""Each request of a diff or a folder outlasts a transient failure, and leaves nothing behind."""

import random

import pytest

CONTENT = random.Random(1).randbytes(2_200_000)  # too large to travel in a command or its reply


def diff(session, tmp_path):
    assert [file.path for file in session.diff().files] == ["data/large"]


def download(session, tmp_path):
    assert (session.files.download_dir("data", tmp_path / "down") / "large").read_bytes() == CONTENT


def upload(session, tmp_path):
    (tmp_path / "up").mkdir()
    (tmp_path / "up/large").write_bytes(CONTENT)
    assert len(session.files.upload_dir(tmp_path / "up", "copy")) == 1


@pytest.mark.parametrize(("work", "status"), [(diff, 429), (diff, 500), (download, 500), (upload, 429)])
def test_the_first_request_of_every_kind_fails(client, session, server, workspace, tmp_path, work, status):
    (workspace / "data").mkdir()
    (workspace / "data/large").write_bytes(CONTENT)
    for operation in ["get_session", "start_session", "exec_command", "read_file_bytes", "list_files", "make_folder"]:
        server.faults.fail(operation, status)
    server.faults.fail("upload_file", status)
    server.faults.fail("remove_file", status, headers={"Retry-After": "1"})
    work(client.session(session.project_id, session.session_id), tmp_path)
    assert list(workspace.rglob("*scratch*")) == []
