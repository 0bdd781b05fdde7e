"""`session.attachments` and `find_session_attachments`."""

import json
import uuid

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from beeuni import ApiError, NotFoundError
from beeuni.attachments import find_session_attachments
from beeuni.testing import Gate
from support.files import CONTENTS, NAMES, noise, operations

URLS = [f"beeuni-attachment://{uuid.UUID(int=0)}/{uuid.UUID(int=1)}/{uuid.UUID(int=n)}" for n in range(6)]


def test_any_file_comes_back_identical_with_no_sandbox(server, project, tmp_path):
    server.faults.slow_boot(Gate())
    attachments = project.sessions.create().attachments
    for name, data in zip(NAMES, [*CONTENTS.values()] * 2, strict=False):
        stored = attachments.upload((name, data))
        assert (stored.filename, attachments.read(stored.attachment_id)) == (name, data)
        assert attachments.download(stored, tmp_path) == tmp_path / name
        assert (tmp_path / name).read_bytes() == data
    assert "start_session" not in operations(server)
    with pytest.raises(NotFoundError):
        attachments.read(uuid.uuid4())


def test_a_lost_reply_is_retried_under_the_same_id(server, session):
    data, chosen = noise(2**21), uuid.uuid4()
    server.faults.drop("create_session_attachment", after=True)
    server.faults.fail("create_session_attachment", 503)
    stored = session.attachments.upload(("a.bin", data), attachment_id=chosen)
    assert (stored.attachment_id, session.attachments.read(chosen)) == (str(chosen), data)
    with pytest.raises(ApiError) as caught:
        session.attachments.upload(("a.bin", b"other"), attachment_id=chosen)
    assert (caught.value.status, session.attachments.read(chosen)) == (409, data)
    with pytest.raises(ValueError, match="empty"):
        session.attachments.upload(("a.bin", b""))


def test_a_name_from_the_server_stays_in_the_folder(session, tmp_path):
    stored, folder = session.attachments.upload(("a", b"a")), tmp_path / "in/here"
    folder.mkdir(parents=True)
    for name in ("../a", "../../b", f"{tmp_path}/c", "x/../../d"):
        assert session.attachments.download(evolve(stored, filename=name), folder).parent == folder
    for name in ("..", "x/..", ".", "x/", "a\0b"):
        with pytest.raises(ValueError, match="cannot name a local file"):
            session.attachments.download(evolve(stored, filename=name), folder, overwrite=True)
    assert sorted(path for path in tmp_path.rglob("*") if path.is_file()) == [folder / name for name in "abcd"]


def test_every_kind_of_reference_is_found_in_order_and_once():
    text = (
        f'<file path="/w/0-x" mime="text/csv" filename="a &quot;b&quot; &amp;lt;.csv" attachment="{URLS[1]}">.</file>'
        f'<file attachment="{URLS[2]}" path="/w/from-path.txt"></file><file attachment="https://example.com/a">'
    )
    shown = {"attachment": URLS[3], "path": "out/chart.png", "items": json.dumps([{"attachment": URLS[4]}, 7])}
    messages = [
        {"info": {}, "parts": [{"type": "file", "url": URLS[5]}]},
        {
            "info": {"id": "m1", "role": "user"},
            "parts": [
                {"type": "file", "url": URLS[0], "filename": "a.png", "mime": "image/png"},
                {"type": "text", "text": text},
            ],
        },
        {
            "info": {"id": "m2", "role": "assistant"},
            "parts": [
                {"type": "file", "url": URLS[0]},
                {"type": "tool", "tool": "show", "state": {"input": shown}},
                {"type": "tool", "tool": "bash", "state": {"input": {"attachment": URLS[5]}}},
            ],
        },
    ]
    found = find_session_attachments(messages)
    assert [(file.url, file.filename, file.mime, file.message_id, file.role) for file in found] == [
        (URLS[0], "a.png", "image/png", "m1", "user"),
        (URLS[1], 'a "b" &lt;.csv', "text/csv", "m1", "user"),
        (URLS[2], "from-path.txt", None, "m1", "user"),
        (URLS[3], "chart.png", None, "m2", "assistant"),
        (URLS[4], None, None, "m2", "assistant"),
    ]
    assert found[2].attachment_id == str(uuid.UUID(int=2))


WORDS = st.sampled_from([*URLS[:2], "file", "text", "tool", "show", "[", f'<file attachment="{URLS[2]}">'])
JUNK = st.recursive(st.none() | st.integers() | WORDS, lambda inner: st.lists(inner, max_size=2), max_leaves=3)


def shaped(**fields):
    return JUNK | st.fixed_dictionaries({name: value | JUNK for name, value in fields.items()})


SHOWN = shaped(attachment=WORDS, path=WORDS, items=st.lists(shaped(attachment=WORDS), max_size=2))
PARTS = shaped(type=WORDS, url=WORDS, text=WORDS, tool=st.just("show"), state=shaped(input=SHOWN))


@given(JUNK | st.lists(shaped(info=shaped(id=WORDS, role=WORDS), parts=st.lists(PARTS, max_size=3)), max_size=3))
def test_a_malformed_transcript_never_raises(messages):
    urls = [file.url for file in find_session_attachments(messages)]
    assert sorted(urls) == sorted(set(urls) & set(URLS))
