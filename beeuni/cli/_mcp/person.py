"""Puts an ask to the person behind the MCP client, by elicitation. The calling model has no say in the reply."""

from typing import Any

from mcp import MCPError
from mcp.server.mcpserver import Context, Elicit, ElicitationResult
from pydantic import BaseModel, Field, create_model

from beeuni import Reject, Session, models

from .._asks import details, wish
from .._terminal import note, one_line
from .replies import readable

Ask = models.PermissionAsk | models.QuestionAsk
# From this version of MCP on, a form is a tool's reply, and the client calls the tool again with what was entered.
FORMS_ARE_REPLIES_SINCE = "2026-07-28"


class FormFailed:
    """The client could not show a form, or gave back what does not fit it."""


class Approval(BaseModel):
    allow: bool = Field(False, title="Allow it, this once")
    instead: str = Field("", title="If not, what should the agent do instead?")


def is_present(context: Context[Any, Any]) -> bool:
    """Whether the client shows forms. One that names no mode of elicitation does."""
    modes = context.client_capabilities.elicitation if context.client_capabilities else None
    return modes is not None and (modes.form is not None or modes.url is None)


def summary(ask: Ask) -> str:
    if isinstance(ask, models.PermissionAsk):
        return wish(ask)
    return "question: " + one_line(" ".join(item.question for item in ask.questions))


async def put(
    context: Context[Any, Any], session: Session, ask: Ask
) -> Elicit[Any] | ElicitationResult[BaseModel] | FormFailed:
    """Return what the person did, or the form itself where the library has to send that as the tool's reply."""
    form = _form_for(session, ask)
    if (context.protocol_version or "") >= FORMS_ARE_REPLIES_SINCE:
        return form
    try:
        return await context.elicit(form.message, form.schema)
    except (MCPError, ValueError) as error:
        note(f"[form] the client failed it, so the ask is refused: {one_line(str(error))}", "yellow")
        return FormFailed()


def _form_for(session: Session, ask: Ask) -> Elicit[Any]:
    # A reply counts only for the words that were shown, so the id ties it to this ask.
    who = f"The Beeuni agent in session {session.session_id} ({one_line(ask.id)})"
    if isinstance(ask, models.PermissionAsk):
        return Elicit("\n".join([f"{who} asks for {wish(ask)}", *details(ask)]), Approval)
    fields: dict[str, Any] = {
        f"answer_{number}": (str, Field(title=readable(one_line(item.question)), description=readable(_options(item))))
        for number, item in enumerate(ask.questions, 1)
    }
    return Elicit(readable(f"{who} has a {summary(ask)}"), create_model("Answers", **fields))


def pass_on(session: Session, ask: Ask, form: BaseModel | None) -> None:
    """Send the person's reply. `form` is None if they declined."""
    if isinstance(ask, models.QuestionAsk):
        session.answer_question(ask.id, list(form.model_dump().values()) if form else None)
    elif isinstance(form, Approval) and form.allow:
        session.answer_permission(ask.id, "once")
    else:
        reason = form.instead.strip() if isinstance(form, Approval) else ""
        session.answer_permission(ask.id, Reject(reason or "The user refused this."))


def _options(item: models.QuestionItem) -> str:
    labels = "; ".join(one_line(option.label) for option in item.options)
    return f"Options: {labels}" if labels else "Your answer"
