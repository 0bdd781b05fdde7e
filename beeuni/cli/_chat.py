"""`beeuni chat`."""

import sys
from contextlib import ExitStack
from typing import Annotated

from cyclopts import Parameter

from ._allow import Allowed
from ._exits import CommandError
from ._here import Here, HereFlag, for_this_checkout
from ._options import AgentName, Keep, MaxCost, Model, ProjectId
from ._sandbox import awake
from ._serve import Local
from ._terminal import is_interactive, note


def chat(
    session: Annotated[str | None, Parameter(help="Go on in this session. Default is a new one.")] = None,
    /,
    *,
    project: ProjectId = None,
    here: HereFlag = False,
    model: Model = None,
    agent_name: AgentName = None,
    allowed: Allowed = Allowed(),
    max_cost: MaxCost = None,
    keep: Keep = False,
    local: Local = Local(),
) -> None:
    """Hold a conversation with the agent. Ctrl-C aborts a turn, and Ctrl-D leaves."""
    if not (is_interactive() and sys.stdout.isatty()):
        raise CommandError("a chat needs a terminal; in a script, use `beeuni run --session ID`")
    local.check(outlives_the_call=session is not None or keep)
    allowed.check()
    local = for_this_checkout(local) if here else local
    from ._conversation import Conversation

    with local.connect(project, for_policy=allowed.is_policy) as (client, project), ExitStack() as stack:
        if session is None:
            opened = client.project(project).sessions.create(model=model, agent=agent_name)
            if not keep:
                stack.enter_context(opened)
        else:
            opened = client.session(project, session)
            opened.set_model(model)
            opened.set_agent(agent_name)
            stack.enter_context(awake(opened, keep))
        note(f"[session] {opened.session_id}")
        if not local.local:
            stack.callback(note, f"[session] to go on: beeuni chat {opened.session_id}")
        checkout = Here(opened, is_new=session is None, is_local=local.local) if here else None
        if checkout:
            stack.enter_context(checkout.saying_what_is_left())
        Conversation(opened, allowed, max_cost, checkout).hold()
