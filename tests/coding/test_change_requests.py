"""Change requests, on a real repository."""

import pytest

from beeuni import ApiError, NotFoundError
from beeuni._async.resources import change_requests as async_requests
from beeuni._sync.resources import change_requests
from beeuni.testing._git import git
from beeuni.testing._server.routes import change_requests as routes


def propose(session, name, text="new\n", **options):
    session.files.upload((name, text.encode()), overwrite=True)
    session.commit()
    return session.create_change_request(f"Change {name}", **options)


def test_it_is_opened_read_and_merged_into_the_checkout(project, session, repo, monkeypatch):
    made, requests = propose(session, "a.txt", description="Why"), project.change_requests
    assert (made.status, made.base_ref, made.head_ref, made.description) == ("open", "main", session.session_id, "Why")
    assert requests.get(made.cr_id) == made
    diff = requests.diff(made.cr_id)
    assert (diff.patch, diff.additions, diff.deletions) == (session.diff().patch, 1, 2)
    other = propose(project.sessions.create(), "b.txt")

    assert requests.merge(made.cr_id).merge_commit_sha == made.head_commit_sha
    merged = requests.merge(other.cr_id, message="-Both")
    assert requests.merge(other.cr_id) == merged
    assert git(repo, "log", "-1", "--format=%H %s").split() == [merged.merge_commit_sha, "-Both"]
    assert (repo / "a.txt").read_text() == (repo / "b.txt").read_text() == "new\n"
    assert git(repo, "status", "--porcelain") == ""

    monkeypatch.setattr(routes, "MOST_PATCH_BYTES", 10)
    cut = requests.diff(other.cr_id)
    assert (cut.patch, [file.path for file in cut.files]) == (None, ["b.txt"])


def test_listing_closing_and_another_base(server, project, session, repo, monkeypatch):
    for module in change_requests, async_requests:
        monkeypatch.setattr(module, "PAGE_SIZE", 2)
    git(repo, "branch", "release")
    requests = project.change_requests
    first, second = propose(session, "x"), session.create_change_request("Again", base_ref="release")
    third = propose(project.sessions.create(base_ref="release"), "y")
    assert requests.close(first.cr_id).status == requests.close(first.cr_id).status == "closed"
    assert requests.merge(third.cr_id).merge_commit_sha == git(repo, "rev-parse", "release").strip()
    assert [each.number for each in requests.list()] == [3, 2, 1]
    assert list(requests.list(status="open")) == [second]
    for server.values.older_server in False, True:
        assert [each.number for each in requests.list(session_id=session.session_id)] == [2, 1]
    for refused in lambda: requests.merge(first.cr_id), lambda: requests.close(third.cr_id):
        with pytest.raises(ApiError) as raised:
            refused()
        assert raised.value.status == 409


def test_a_merge_loses_no_work(project, session, repo):
    made = propose(session, "a.txt")
    (repo / "a.txt").write_text("mine\n")
    with pytest.raises(ApiError, match=r"a\.txt"):
        project.change_requests.merge(made.cr_id)
    git(repo, "commit", "--quiet", "--all", "--message=Mine")
    with pytest.raises(ApiError) as raised:
        project.change_requests.merge(made.cr_id)
    assert (raised.value.code, raised.value.body["conflicts"]) == ("MERGE_CONFLICT", ["a.txt"])
    assert ((repo / "a.txt").read_text(), project.change_requests.get(made.cr_id).status) == ("mine\n", "open")


def test_work_that_is_not_pushed_is_refused_with_the_cure(session):
    with pytest.raises(ApiError, match=r"session\.commit\(\)"):
        session.create_change_request("Nothing yet")


def test_a_lost_reply_makes_one_change_request_and_one_merge(project, session, server):
    server.faults.drop("create_change_request", after=True)
    server.faults.drop("merge_change_request", after=True)
    merged = project.change_requests.merge(propose(session, "x").cr_id)
    assert (merged.status, list(project.change_requests.list())) == ("merged", [merged])


def test_a_lost_request_never_takes_an_older_one_for_its_own(project, session, server):
    first = propose(session, "x")
    server.faults.drop("create_change_request")
    with pytest.raises(ApiError) as raised:
        session.create_change_request(first.title)
    assert (raised.value.retryable, list(project.change_requests.list())) == (False, [first])
    server.faults.drop("create_change_request", after=True)
    assert session.create_change_request(first.title).number == 2


def test_exist_ok_gives_the_sessions_open_one(project, session, server, repo):
    git(repo, "branch", "release")
    first, _ = propose(session, "x", exist_ok=True), propose(project.sessions.create(), "y")
    assert session.create_change_request("Another title", exist_ok=True) == first
    project.change_requests.close(first.cr_id)
    server.faults.drop("create_change_request")
    with pytest.raises(ApiError) as raised:
        session.create_change_request("Again", exist_ok=True)
    assert raised.value.retryable
    assert session.create_change_request("Again", exist_ok=True).number == 3
    assert session.create_change_request("Again", base_ref="release", exist_ok=True).number == 4


def test_a_key_that_may_not_read_them_can_still_open_one(session, server):
    server.faults.fail("list_change_requests", 403, times=None)
    assert propose(session, "x").number == 1
    with pytest.raises(ApiError) as raised:
        session.create_change_request("Again", exist_ok=True)
    assert raised.value.status == 403


def test_a_missing_route_is_told_from_a_missing_thing(client, project, session, server):
    with pytest.raises(NotFoundError, match="change request not found"):
        project.change_requests.get("missing")
    with pytest.raises(NotFoundError, match="project not found"):
        list(client.project("missing").change_requests.list())
    server.faults.fail("*change_request*", 404, times=None)
    for call in lambda: list(project.change_requests.list()), lambda: session.create_change_request("x"):
        with pytest.raises(ApiError, match="has no change requests") as raised:
            call()
        assert raised.value.code == "feature_not_supported"
