# Generated from openapi.yaml by `make generate`. Do not edit.
from typing import Literal

AskAnswerReply = Literal["always", "once", "reject"]

ASK_ANSWER_REPLY_VALUES: set[AskAnswerReply] = {
    "always",
    "once",
    "reject",
}


def check_ask_answer_reply(value: str) -> AskAnswerReply:
    if value in ASK_ANSWER_REPLY_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {ASK_ANSWER_REPLY_VALUES!r}")
