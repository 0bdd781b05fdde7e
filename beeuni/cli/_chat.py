"""`beeuni chat`."""

import sys
from contextlib import ExitStack
from typing import Annotated

from cyclopts import Parameter

from . import _last
from ._allow import Allowed
from ._exits import CommandError
from ._here import Here, HereFlag, for_this_checkout
from ._options import AgentName, Base, Keep, MaxCost, Model, ProjectId, SessionName, Variant, check_base, find_session
from ._sandbox import awake
from ._serve import Local
from ._terminal import is_interactive, note


def chat(
    session: Annotated[str | None, Parameter(help="A session's id, or its start. Default is a new session.")] = None,
    /,
    *,
    last: Annotated[bool, Parameter(help="Go on in the session of your latest run or chat in this project.")] = False,
    project: ProjectId = None,
    here: HereFlag = False,
    name: SessionName = None,
    base: Base = None,
    model: Model = None,
    variant: Variant = None,
    agent_name: AgentName = None,
    allowed: Allowed = Allowed(),
    max_cost: MaxCost = None,
    keep: Keep = False,
    local: Local = Local(),
) -> None:
    """Hold a conversation with the agent. Ctrl-C aborts a turn, and Ctrl-D leaves."""
    if not (is_interactive() and sys.stdout.isatty()):
        raise CommandError("a chat needs a terminal; in a script, use `beeuni run --session ID`")
    if last and session is not None:
        raise CommandError("give a session or --last, not both")
    is_new = session is None and not last
    check_base(base, is_new=is_new)
    local.check(outlives_the_call=keep or not is_new)
    allowed.check()
    local = for_this_checkout(local) if here else local
    from ._conversation import Conversation

    with local.connect(project, for_policy=allowed.is_policy) as (client, project), ExitStack() as stack:
        if is_new:
            opened = client.project(project).sessions.create(name=name, base_ref=base, model=model, agent=agent_name)
            if not keep:
                stack.enter_context(opened)
        else:
            opened = find_session(client, project, _last.recall(project) if session is None else session)
            if name:
                opened.update(name=name)
            opened.set_model(model)
            opened.set_agent(agent_name)
            stack.enter_context(awake(opened, keep))
        note(f"[session] {opened.session_id}")
        if not local.local:
            _last.remember(opened)
            stack.callback(note, f"[session] to go on: beeuni chat {opened.session_id}")
        checkout = Here(opened, is_new=is_new, is_local=local.local) if here else None
        if checkout:
            stack.enter_context(checkout.saying_what_is_left())
        Conversation(
            opened, allowed, checkout, max_cost=max_cost, variant=variant, needs_a_name=is_new and not name
        ).hold()
