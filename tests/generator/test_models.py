"""The models that are generated from `openapi.yaml`, and their hand-written members."""

import importlib
import inspect
import pkgutil
import typing

import pytest

import beeuni_client
from beeuni import models

IDS = {"id": "prt_1", "sessionID": "ses_1", "messageID": "msg_1"}
INFO = {"id": "msg_1", "sessionID": "ses_1", "role": "assistant"}
HELLO = {**IDS, "type": "text", "text": "hello"}


def test_the_text_of_a_message_is_what_its_author_wrote():
    parts = [HELLO, {**HELLO, "synthetic": True}, {**HELLO, "ignored": True}, {**HELLO, "type": "reasoning"}, HELLO]
    assert models.Message.from_dict({"info": INFO, "parts": parts}).text == "hellohello"


@pytest.mark.parametrize(
    ("permission", "metadata", "command"),
    [
        ("bash", {"command": "a && b > f"}, "a && b > f"),
        ("bash", None, None),
        ("bash", {"command": ["a"]}, None),
        ("external_directory", {"command": "cat /etc/hosts"}, None),
    ],
)
def test_the_command_of_an_ask_never_comes_from_its_patterns(permission, metadata, command):
    ask = {"id": "1", "sessionID": "s", "permission": permission, "patterns": ["a", "b"], "metadata": metadata}
    assert models.PermissionAsk.from_dict(ask).command == command


def test_the_shapes_of_older_servers_are_read():
    parts = [{**IDS, "type": "file", "mime": "a/b"}, {**IDS, "type": "retry", "error": "busy"}]
    message = models.Message.from_dict({"info": INFO, "parts": parts})
    assert (message.unreadable, message.info.time.completed, message.to_dict()["parts"]) == (False, None, parts)
    assert models.ErrorSummary.from_dict({"name": "APIError", "data": {"message": "busy"}}).message == "busy"


@pytest.mark.parametrize("odd", [None, "text", {}, {"type": []}, {**IDS, "type": "tool"}, {**HELLO, "text": None}])
def test_an_unreadable_part_costs_only_itself(odd):
    message = models.Message.from_dict({"info": INFO, "parts": [odd, HELLO]})
    assert (message.unreadable, message.text, len(message.parts)) == (True, "hello", 2)
    assert (message.parts[0].type, message.parts[0].raw) == ("unreadable", odd)
    assert models.Message.from_dict(message.to_dict()) == message


@pytest.mark.parametrize(
    ("odd", "message_id", "text"),
    [
        (None, "", ""),
        ({"parts": [HELLO]}, "", "hello"),
        ({"info": INFO, "parts": {}}, "msg_1", ""),
        ({"info": {**INFO, "id": None}, "parts": []}, "", ""),
        ({"info": {**INFO, "error": 5}, "parts": [HELLO]}, "msg_1", "hello"),
    ],
)
def test_an_unreadable_message_keeps_its_place_and_what_can_be_read(odd, message_id, text):
    page = models.MessagePage.from_dict({"has_more": False, "messages": [odd, {"info": INFO, "parts": []}]})
    assert [message.unreadable for message in page.messages] == [True, False]
    assert (page.messages[0].info.id, page.messages[0].text, page.messages[0].parts[-1].raw) == (message_id, text, odd)


def test_every_annotation_can_be_evaluated():
    for found in pkgutil.walk_packages(beeuni_client.__path__, "beeuni_client."):
        for value in vars(importlib.import_module(found.name)).values():
            if getattr(value, "__module__", None) == found.name:
                for each in [value, *vars(value).values()] if inspect.isclass(value) else [value]:
                    function = getattr(each, "fget", getattr(each, "__func__", each))
                    if inspect.isfunction(function) or inspect.isclass(function):
                        typing.get_type_hints(function)
    assert typing.get_type_hints(models.Message)["parts"] == list[models.Part]
