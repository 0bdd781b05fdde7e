# Generated from beeuni/_async/turn/keys.py by `make generate`. Do not edit.
"""Compares a prompt with the one that first had its key, for a call that reads no transcript otherwise."""

from __future__ import annotations

from beeuni_client import models

from ..._core.http import retry
from ..._core.turn.keys import check_message, is_joined
from ...errors import ApiError
from ...turns import Receipt
from ...types import Runtime
from ..http.transport import Transport
from . import saved
from .transcript import read_back


def check_delivered(http: Transport, receipt: Receipt, runtime: Runtime | None) -> None:
    """Raise if the prompt that this one has joined has another text. With no `runtime`, look in the saved copy."""

    def is_far_enough(message: models.Message) -> bool:
        return message.info.id in (receipt.message_id, receipt.after_message_id)

    if not is_joined(receipt):
        return
    try:
        if runtime:
            messages = read_back(http, runtime, is_far_enough)
        else:
            messages = (saved.read_back(http, (receipt.project_id, receipt.session_id), is_far_enough)).messages
    except ApiError as error:
        error.receipt = receipt
        error.retryable = retry.is_transient(error)  # the key makes a repeat safe
        raise
    for message in messages:
        if message.info.id == receipt.message_id:
            check_message(receipt, message)
