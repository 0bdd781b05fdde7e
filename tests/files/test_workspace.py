"""`session.files`."""

import base64
import io
import os
import subprocess

import httpx
import pytest

from beeuni import ApiError, NetworkError, NotFoundError
from beeuni.testing import FastClock
from support.files import CONTENTS, MIB, NAMES, cut_connections, noise

LARGE = noise(16 * MIB + 5)


@pytest.fixture
def files(session):
    session.ensure_ready()
    return session.files


@pytest.fixture
def folder(server, session, files):
    return server.workspace(session.session_id)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_any_content_comes_back_identical(files, folder, tmp_path):
    for name, data in {**CONTENTS, "empty": b""}.items():
        written = files.upload((f"{name}.txt", data))
        assert (written.path, written.size) == (f"/workspace/{name}.txt", len(data))
        assert (folder / f"{name}.txt").read_bytes() == files.read_blob(written.path) == data
        assert files.download(written.path, tmp_path).read_bytes() == data


def test_any_name_comes_back_identical(files, tmp_path):
    for name in NAMES:
        (tmp_path / name).write_bytes(name.encode())
        assert files.upload(tmp_path / name, "in").path == f"/workspace/in/{name}"
        assert files.download(f"in/{name}", f"{tmp_path}/back/") == tmp_path / "back" / name
        assert (tmp_path / "back" / name).read_bytes() == name.encode()
    assert [entry.name for entry in files.list("in")] == names(tmp_path / "back") == sorted(NAMES)


def test_a_name_that_is_not_unicode_is_made_so(files, tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    try:
        path.write_bytes(b"x")
    except OSError:
        pytest.skip("this file system takes only Unicode names")
    written = files.upload(path)
    assert (written.path, files.read_blob(written.path)) == ("/workspace/caf\ufffd.txt", b"x")


@pytest.mark.parametrize("data", [b"new", LARGE[: 8 * MIB + 1]], ids=["small", "large"])
def test_a_taken_name_is_kept_unless_overwritten(files, folder, data):
    files.upload(("a.txt", b"old"))
    second = files.upload(("a.txt", data))
    assert second.path != "/workspace/a.txt"
    assert (files.read_blob("a.txt"), files.read_blob(second.path)) == (b"old", data)
    files.remove(second.path)
    assert files.upload(io.BytesIO(data), name="a.txt", overwrite=True).path == "/workspace/a.txt"
    assert (names(folder), files.read_blob("a.txt")) == (["a.txt"], data)


@pytest.mark.parametrize("after", [False, True])
def test_a_large_file_goes_in_chunks_that_are_retried(server, files, folder, after):
    server.faults.drop("append_file", after=after)
    server.faults.fail("append_file", 502, after=after, skip=1)
    seen = []
    written = files.upload(("big.bin", LARGE), on_progress=lambda *progress: seen.append(progress))
    assert (folder / "big.bin").read_bytes() == LARGE
    assert (written.size, len(server.received("append_file"))) == (len(LARGE), 5)
    assert (seen[0], seen[-1], seen) == ((0, len(LARGE)), (len(LARGE), len(LARGE)), sorted(set(seen)))


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_failed_upload_leaves_nothing_and_keeps_the_old_file(server, files, folder, overwrite):
    (folder / "big.bin").write_bytes(b"old")
    server.faults.fail("append_file", 403, skip=1)
    with pytest.raises(ApiError, match="injected"):
        files.upload(("big.bin", LARGE), overwrite=overwrite)
    assert (names(folder), files.read_blob("big.bin")) == (["big.bin"], b"old")


def test_a_wrong_size_is_an_error(server, files, folder):
    server.faults.fail("upload_file", 200, body=[{"path": "/workspace/a", "size": 1}], after=True)
    with pytest.raises(ApiError) as caught:
        files.upload(("a", b"abc"))
    assert (caught.value.code, names(folder)) == ("UPLOAD_SIZE_MISMATCH", [])


def test_the_request_that_creates_a_file_is_never_repeated(server, files, folder):
    server.faults.drop("upload_file", after=True)
    with pytest.raises(NetworkError):
        files.upload(("a", b"abc"))
    assert names(folder) == ["a"]


def test_transfers_follow_a_sandbox_that_moved_or_stopped(server, session, files, tmp_path):
    server.faults.move_runtime(session.session_id)
    files.upload(("a", b"abc"))
    server.faults.move_runtime(session.session_id)
    assert files.read_blob("a") == b"abc"
    session.stop()
    assert files.download("a", tmp_path).read_bytes() == b"abc"


def test_an_upload_is_sent_again_with_a_fresh_token(server, connect, session):
    tokens = [server.api_key]
    files = connect(api_key=lambda: tokens.pop(0) if tokens else server.api_key)
    files = files.session(server.project_id, session.session_id).files
    files.list()
    tokens.append("stale")
    assert files.read_blob(files.upload(("a", b"abc")).path) == b"abc"
    assert [exchange.status for exchange in server.received("upload_file")] == [401, 200]


def test_download_replaces_a_file_only_when_told(server, files, tmp_path):
    files.upload(("a.txt", b"new"))
    local = tmp_path / "a.txt"
    local.write_bytes(b"old")
    local.chmod(0o600)
    with pytest.raises(FileExistsError, match="overwrite=True"):
        files.download("a.txt", tmp_path)
    assert (local.read_bytes(), server.received("read_file_bytes")) == (b"old", [])
    assert files.download("a.txt", local, overwrite=True).read_bytes() == b"new"
    assert (local.stat().st_mode & 0o777, names(tmp_path)) == (0o600, ["a.txt"])


def test_download_keeps_a_file_that_appears_meanwhile(files, tmp_path):
    files.upload(("a.txt", b"new"))
    with pytest.raises(FileExistsError):
        files.download("a.txt", tmp_path, on_progress=lambda *_: (tmp_path / "a.txt").write_bytes(b"mine"))
    assert (names(tmp_path), (tmp_path / "a.txt").read_bytes()) == (["a.txt"], b"mine")


def test_download_does_not_write_through_a_link(files, tmp_path):
    files.upload(("a.txt", b"new"))
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.txt").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(FileExistsError):
        files.download("a.txt", tmp_path / "out")
    files.download("a.txt", tmp_path / "out", overwrite=True)
    assert names(tmp_path) == ["out"]


def test_a_download_that_is_cut_starts_over(server, files, folder, tmp_path):
    (folder / "big.bin").write_bytes(LARGE * 2)
    seen = []

    def cut_once(done, total):
        seen.append(names(tmp_path))
        if len(seen) == 2:
            cut_connections(server)

    assert files.download("big.bin", tmp_path, on_progress=cut_once).read_bytes() == LARGE * 2
    assert len(server.received("read_file_bytes")) == 2
    assert not any("big.bin" in listing for listing in seen)


def test_a_failed_download_leaves_nothing(server, connect, session, folder, tmp_path):
    files = connect(clock=FastClock(1000)).session(server.project_id, session.session_id).files
    (folder / "a.bin").write_bytes(noise(MIB))
    with pytest.raises(ZeroDivisionError):
        files.download("a.bin", tmp_path, on_progress=lambda done, total: done and 1 / 0)
    with pytest.raises(NotFoundError, match="missing"):
        files.download("missing", tmp_path)
    server.faults.fail("read_file_bytes", 200, body="<h1>Sign in</h1>")
    with pytest.raises(ApiError, match="web page"):
        files.download("a.bin", tmp_path)
    server.faults.drop("read_file_bytes", times=None)
    with pytest.raises(NetworkError):
        files.download("a.bin", tmp_path)
    assert names(tmp_path) == []


def test_create_copy_rename_and_remove(files, folder):
    assert files.create("src/a.py").path == "/workspace/src/a.py"
    (folder / "src/a.py").write_bytes(b"kept")
    with pytest.raises(ApiError) as caught:
        files.create("/workspace/src/a.py")
    assert (caught.value.code, names(folder / "src")) == ("FILE_EXISTS", ["a.py"])

    assert files.copy("src/a.py", "lib/b.py").path == "/workspace/lib/b.py"
    files.create("c.py")
    with pytest.raises(ApiError) as caught:
        files.rename("lib/b.py", "c.py")
    assert (caught.value.code, files.read_blob("c.py")) == ("EEXIST", b"")
    files.rename("lib/b.py", "c.py", overwrite=True)
    assert files.read_blob("c.py") == b"kept"

    files.mkdir("x/y")
    files.mkdir("x/y")
    files.remove("src")
    listing = [(entry.path, entry.type) for entry in files.list()]
    assert listing == [("lib", "directory"), ("x", "directory"), ("c.py", "file")]
    with pytest.raises(NotFoundError):
        files.remove("src")


def test_read_gives_text_or_base64(files):
    files.upload(("a.txt", "Zoë\r\n".encode()))
    files.upload(("b.dat", b"\0\xff"))
    text, binary = files.read("a.txt"), files.read("b.dat")
    assert (text.type, text.content, text.size) == ("text", "Zoë\r\n", 6)
    assert (binary.type, base64.b64decode(binary.content)) == ("binary", b"\0\xff")


def test_status_and_searches_follow_git(files, folder):
    assert files.status() == []
    for name, data in {".gitignore": b"build\n", "edited.py": b"a\nb\n", "gone.py": b"x\n"}.items():
        files.upload((name, data))
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm start"):
        subprocess.run(["git", "-C", folder, *command.split()], check=True)
    files.upload(("edited.py", "a\né = todo\nc\n".encode()), overwrite=True)
    files.upload(("notes.md", b"1\n2\n"), "docs")
    files.upload(("edited.o", b"todo"), "build")
    files.remove("gone.py")

    changes = {change.path: (change.status, change.added, change.removed) for change in files.status()}
    assert changes == {"edited.py": ("modified", 2, 1), "gone.py": ("deleted", 0, 1), "docs/notes.md": ("added", 2, 0)}
    assert [entry.name for entry in files.list() if entry.ignored] == [".git", "build"]
    assert files.find_files("EDTD") == ["edited.py"]
    assert files.find_files("doc", type="directory") == files.find_files("doc", limit=1) == ["docs"]
    [match] = files.find_text("to+do")
    assert (match.path, match.line_number, match.absolute_offset, match.submatches[0].start) == ("edited.py", 2, 2, 5)


def test_the_paths_that_status_and_a_search_give_fit_other_calls(files, folder):
    subprocess.run(["git", "-C", folder, "init", "-q"], check=True)
    for name in [*NAMES, "tab\t\a\x7f", '"quoted"', r"\303\251"]:
        files.upload((name, b"needle"))
    expected = [name for name in names(folder) if name != ".git"]
    assert sorted(change.path for change in files.status()) == expected
    assert sorted(match.path for match in files.find_text("needle")) == expected


def test_an_upload_that_gets_another_name_is_removed(server, files, folder):
    (folder / "file").touch()
    server.faults.fail("upload_file", 200, body=[{"path": "/workspace/file", "size": 3}])
    with pytest.raises(ApiError, match="too old for the name 'a b'"):
        files.upload(("a b", b"abc"))
    assert names(folder) == []


@pytest.mark.parametrize("root", [".", "./", "/workspace/", "a/..", "/", "//workspace", "..", ""])
def test_the_workspace_itself_is_never_removed(server, session, root):
    with pytest.raises(ValueError, match="path must"):
        session.files.remove(root)
    assert server.received("remove_file") == []


def test_the_local_server_keeps_to_the_sessions_folder(server, session, files, folder, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (folder / "link").symlink_to(tmp_path)
    (folder / "file-link").symlink_to(tmp_path / "private.txt")
    files.upload(("a", b"a"))
    for outside in (str(tmp_path), "link", os.path.relpath(tmp_path, folder)):
        for call, *arguments in (
            (files.list, outside),
            (files.read, f"{outside}/private.txt"),
            (files.read_blob, f"{outside}/private.txt"),
            (files.upload, ("b", b"b"), outside),
            (files.mkdir, f"{outside}/new"),
            (files.rename, "a", f"{outside}/a"),
            (files.remove, f"{outside}/private.txt"),
        ):
            with pytest.raises(ApiError) as caught:
                call(*arguments)
            assert caught.value.status == 403
    form = {"path": "/workspace", "filename": "file-link", "first": "true", "offset": "0"}
    url, token = f"{session.ensure_ready().runtime_url}/file/append", {"Authorization": f"Bearer {server.api_key}"}
    assert httpx.post(url, data=form, files={"file": ("file-link", b"x")}, headers=token).status_code == 403
    assert files.find_text("private") == files.find_files("private") == []
    files.remove("link")
    assert (names(tmp_path), (tmp_path / "private.txt").read_text()) == (["private.txt"], "private")
    assert files.read_blob(folder / "a") == b"a"


def test_text_in_place_of_overwrite_replaces_nothing(session, tmp_path):
    files, local = session.files, tmp_path / "a"
    local.write_bytes(b"mine")
    for name in "ab":
        files.upload((name, name.encode()))
    for call, *arguments in (
        (files.upload, local),
        (files.download, "a", local),
        (files.copy, "b", "a"),
        (files.rename, "b", "a"),
    ):
        with pytest.raises(TypeError, match="overwrite must be True or False"):
            call(*arguments, overwrite="false")
    assert (local.read_bytes(), files.read_blob("a")) == (b"mine", b"a")
