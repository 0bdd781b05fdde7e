import json

CONTENT = bytes(range(256))


def test_bytes_go_in_and_come_out_and_nothing_is_replaced_unasked(beeuni, session, tmp_path):
    (tmp_path / "数据 1.bin").write_bytes(CONTENT)
    assert beeuni("files", "put", session.session_id, "数据 1.bin", "--to", "in").out == "/workspace/in/数据 1.bin\n"
    [second] = json.loads(beeuni("files", "put", session.session_id, "数据 1.bin", "--to", "in", "--json").out)
    listed = json.loads(beeuni("files", "ls", session.session_id, "in", "--json").out)
    assert {entry["absolute"] for entry in listed} == {"/workspace/in/数据 1.bin", second["path"]}
    assert len(listed) == 2

    get = "files", "get", session.session_id, "in/数据 1.bin"
    assert beeuni(*get, "-").bytes == CONTENT
    (tmp_path / "数据 1.bin").write_text("mine")
    assert "--overwrite" in beeuni(*get, status=2).err
    assert (tmp_path / "数据 1.bin").read_text() == "mine"
    beeuni(*get, "--overwrite")
    assert (tmp_path / "数据 1.bin").read_bytes() == CONTENT
    assert session.get().status == "running"


def test_overwrite_is_suggested_only_where_it_would_help(beeuni, session, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "out" / "a.txt").mkdir(parents=True)
    assert "Not a directory" in beeuni("files", "get", session.session_id, "a.txt", "file/a.txt", status=2).err
    assert "choose another place" in beeuni("files", "get", session.session_id, "a.txt", "out", status=2).err


def test_a_name_cannot_drive_the_terminal_or_forge_a_row(beeuni, server, session):
    session.ensure_ready()
    (server.workspace(session.session_id) / "[red]a\x1b[2J\nb").touch()
    assert beeuni("files", "ls", session.session_id).out.split() == ["PATH", "TYPE", r"[red]a\x1b[2J\nb", "file"]


def test_a_stopped_sandbox_is_stopped_again(beeuni, session):
    session.stop()
    assert "no/such.txt" in beeuni("files", "get", session.session_id, "no/such.txt", status=4).err
    assert session.get().status == "stopped"
    beeuni("files", "ls", session.session_id, "--keep")
    assert session.get().status == "running"


def test_a_terminal_sees_a_bar(terminal, session, tmp_path):
    (tmp_path / "big.bin").write_bytes(CONTENT * 8000)
    tty = terminal("files", "put", session.session_id, "big.bin")
    assert tty.finish() == 0
    assert b"2.0/2.0 MB" in tty.screen


def test_two_files_of_one_name_do_not_replace_each_other(beeuni, session, server, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x").write_text(folder)
    assert "named 'x'" in beeuni("files", "put", session.session_id, "a/x", "b/x", "--overwrite", status=2).err
    assert server.received("upload_file") == []


def test_exclude_holds_both_ways(beeuni, session, tmp_path):
    (tmp_path / "data").mkdir()
    for name in "a.csv", "b.tmp", "c.bak", "d,e":
        (tmp_path / "data" / name).touch()
    beeuni("files", "put", session.session_id, "--exclude", "*.tmp", "data", "--exclude", "d,e")
    beeuni("files", "get", session.session_id, "data", "back", "--exclude", "*.bak")
    assert [path.name for path in (tmp_path / "back").iterdir()] == ["a.csv"]


def test_folders_go_in_and_come_out(beeuni, session, tmp_path):
    (tmp_path / "my data/deep").mkdir(parents=True)
    for name, content in {"deep/$(a).bin": CONTENT, "a.log": b"log", ".gitignore": b"*.log\r\n"}.items():
        (tmp_path / "my data" / name).write_bytes(content)
    put = "files", "put", session.session_id, "my data/", "--to", "in"
    paths = sorted(beeuni(*put).out.splitlines())
    assert paths == ["/workspace/in/my data/.gitignore", "/workspace/in/my data/deep/$(a).bin"]
    assert "--overwrite" in beeuni(*put, status=2).err
    assert len(json.loads(beeuni(*put, "--overwrite", "--ignored", "--json").out)) == 3

    get = "files", "get", session.session_id
    assert "--overwrite" in beeuni(*get, "in/my data", status=2).err
    assert "folder" in beeuni(*get, "in", "-", status=2).err
    assert beeuni(*get, "in/my data", "copy").out == f"{tmp_path / 'copy'}\n"
    beeuni(*get, "in/my data", "copy")
    beeuni(*get, ".", "all/")
    for folder in "copy", "copy/my data", "all/in/my data":
        assert (tmp_path / folder / "deep/$(a).bin").read_bytes() == CONTENT


def test_a_listed_name_keeps_its_spaces(beeuni, session):
    session.exec(["touch", "Q1  report.txt"], check=True)
    assert "Q1  report.txt" in beeuni("files", "ls", session.session_id).out
