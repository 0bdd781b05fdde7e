"""`session.commit` pushes the session's work, and nothing that is broken or was only attached."""

import pytest

from beeuni import ApiError
from support.repositories import ADD_SUBMODULE, SET_UP_SUBMODULES, shell

BRANCHES = """
git checkout -qb other; echo other > a.txt; printf '\\0other' > blob; git rm -q b.txt; git add .; git commit -qm Other
git checkout -q -; echo mine > a.txt; git commit -qam Mine
"""


def pushed(repo, session):
    return shell(repo, f"git ls-tree -r --name-only {session.session_id}").split()


@pytest.mark.parametrize("meanwhile", ["", "git add -A", "echo '!*' >> .gitignore"])
def test_an_attachment_is_no_work(session, workspace, repo, meanwhile):
    start = session.checkpoint()
    session.run("Why?", files=[("ci.txt", b"PASSWORD=example\n")])
    shell(workspace, f"touch uploads/mine; {meanwhile}")
    for diff in session.diff(), session.diff(since=start):
        assert {file.path for file in diff.files} - {".gitignore"} == {"uploads/mine"}
    session.commit()
    assert pushed(repo, session) == [".gitignore", "a.txt", "b.txt", "c.txt", "uploads/mine"]
    assert list(workspace.glob("uploads/.beeuni-inbox/*/*ci.txt"))


def test_an_attachment_that_the_agent_committed_is_not_pushed(session, workspace, repo):
    session.run("Why?", files=[("ci.txt", b"PASSWORD=example\n")])
    shell(workspace, "touch work; git add -A; git commit -qm All; git commit -q --allow-empty -m More")
    assert [file.path for file in session.diff().files] == ["work"]
    with pytest.raises(ApiError) as raised:
        session.commit()
    assert raised.value.code == "ATTACHMENT_COMMITTED"
    shell(workspace, raised.value.message.split("`")[1])
    session.commit()
    assert shell(repo, f"git log --format= --name-only main..{session.session_id}") == "work\n"


@pytest.mark.parametrize(
    ("work", "code", "cause"),
    [
        ("! git merge other", "UNRESOLVED_MERGE", "'a.txt'"),
        ("! git merge other; git add -A", "UNRESOLVED_MERGE", "'a.txt'"),
        ("echo x >> b.txt; git commit -qam x; ! git merge other; echo both > a.txt", "UNRESOLVED_MERGE", "'b.txt'"),
        (
            r"printf '\0' > blob; git add .; git commit -qm x; ! git merge other; echo > a.txt",
            "UNRESOLVED_MERGE",
            "blob",
        ),
        ("! git rebase other", "UNRESOLVED_MERGE", "rebase"),
        ("echo x > a.txt; git stash; git reset --hard other; ! git stash pop", "UNRESOLVED_MERGE", "'a.txt'"),
        ("git init -q web; touch web/page", "NESTED_REPOSITORY", "'web'"),
    ],
)
@pytest.mark.parametrize("flavour", ["sync"])
def test_what_would_be_pushed_broken_is_refused(session, server, workspace, work, code, cause):
    shell(workspace, BRANCHES + work)
    with pytest.raises(ApiError, match=cause) as raised:
        session.commit()
    assert (raised.value.code, raised.value.retryable, server.received("commit_session")) == (code, False, [])


def test_a_conflict_that_is_resolved_need_not_be_staged(session, workspace, repo):
    shell(workspace, BRANCHES + "! git merge other; echo both > a.txt")
    assert session.commit().pushed
    assert shell(repo, f"git show {session.session_id}:a.txt") == "both\n"


@pytest.mark.parametrize("then", ["true", "git -C vendor commit -qam Two"])
def test_work_in_a_submodule_is_named(project, repo, caplog, then):
    shell(repo, ADD_SUBMODULE)
    session = project.sessions.create()
    session.exec(SET_UP_SUBMODULES, check=True)
    session.commit()
    assert "leaves out" not in caplog.text
    session.exec(f"echo 2 | tee vendor/util.py a.txt; {then}", check=True)
    assert session.commit().pushed
    assert "the commit leaves out" in caplog.text
    assert "'vendor'" in caplog.text


@pytest.mark.parametrize(
    ("said", "code"),
    [
        ("git rebase failed: CONFLICT (content): Merge conflict in a.txt", "MERGE_CONFLICT"),
        ("git materialize conflict: a.txt", "MERGE_CONFLICT"),
        ("git push failed: ! [remote rejected] HEAD -> x (pre-receive hook declined)", "PUSH_REJECTED"),
    ],
)
@pytest.mark.parametrize("status", [502, 503])
def test_a_refused_push_is_no_outage(session, server, status, said, code):
    server.faults.fail("commit_session", status, body={"error": said}, headers={"Retry-After": "5"})
    with pytest.raises(ApiError, match="still in the session") as raised:
        session.commit()
    assert (raised.value.code, raised.value.retryable, len(server.received("commit_session"))) == (code, False, 1)


def test_a_deployment_that_runs_no_commands_still_commits(session, server, workspace, caplog):
    server.faults.fail("exec_command", 404, body={"error": "not found"}, times=None)
    (workspace / "work").touch()
    assert session.commit().pushed
    assert "no command can check it" in caplog.text


def test_a_rewritten_branch_is_refused_by_the_remote(session, workspace):
    (workspace / "work").touch()
    session.commit()
    shell(workspace, "git commit -q --amend -m Other")
    with pytest.raises(ApiError, match="fetch and merge") as raised:
        session.commit()
    assert (raised.value.code, raised.value.retryable) == ("PUSH_REJECTED", False)


def test_a_change_request_before_any_commit_says_to_commit(session):
    with pytest.raises(ApiError) as raised:
        session.create_change_request("Fix")
    assert "call session.commit() first" in str(raised.value)


def test_an_lfs_file_is_pushed_with_its_commit(lfs, session, workspace, tmp_path):
    shell(workspace, "git lfs track '*.png'; echo picture > logo.png")
    session.commit()
    shell(tmp_path, f"git clone -q --branch {session.session_id} repo other")
    assert (tmp_path / "other/logo.png").read_text() == "picture\n"
