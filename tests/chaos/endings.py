"""The ways in which a turn under chaos ends, and what `run()` owes its caller for each."""

from beeuni import Reject
from beeuni.testing import (
    Compact,
    Cut,
    Empty,
    Fail,
    FollowThrough,
    Nudge,
    Parallel,
    Placeholder,
    Report,
    Retry,
    Say,
    Subagent,
    Tool,
    Truncate,
)

EXTRA_LINE = "I will look at CI in 10 minutes."


def bash(command):
    return Tool("bash", {"command": command}, ask=True)


def decide(ask):
    return {"echo refused": "reject", "echo not this": Reject("Find another way.")}.get(ask.patterns[0], "once")


def endings(answer, *, own_url, delegated, on_pi):
    """Map a name to the last steps of a script, and to the code of the error that is due, or None for the answer."""
    half = len(answer) // 2
    head, whole = Say(answer[:half]), Say(answer[:half], answer[half:])
    search = Subagent(delegated, [bash("echo searching"), Say("Found it.")], background=True)
    return {
        "plain": ([whole], None),
        "placeholder": ([Placeholder(), whole], None),
        "abandoned text": ([Say("Perhaps it is"), Retry(), whole], None),
        "abandoned text that stays": ([Say("Perhaps it is"), Retry(keep_text=True), whole], None),
        "cut and continued": ([head, Cut(), whole if on_pi else Say(answer[half:])], None),
        "cut and started over": ([head, Cut(), whole], None),
        "empty step": ([whole, bash("true"), Empty()], None),
        "compaction": ([Compact(), whole], None),
        "nudge": ([whole, Nudge(), Say("Is there anything else?")], None),
        "background subagent": ([search, Say("I have started a search."), Report(), whole], None),
        "refusal beside an approval": ([Parallel(bash("echo not this"), bash("echo this")), whole], None),
        "unlistable ask": ([Tool("webfetch", {"url": own_url}, ask=True), whole], None),
        "resumed failure": ([Fail("Bad gateway", 502), whole], "FAILED" if on_pi else None),
        "final failure": ([Fail("The key is wrong", 401)], "FAILED"),
        "output limit": ([head, Truncate()], "OUTPUT_LIMIT"),
        "spent quota": ([Retry("Monthly usage limit reached", wait=86_400)], "FAILED" if on_pi else "PROVIDER_WAIT"),
        "refusal": ([bash("echo refused"), Say("I went on without it.")], "DECLINED"),
    }


def newer_endings(answer, *, pause):
    """Those that differ on the newer service, or that only it has. The turn is aborted once it reaches `pause`."""
    finished = [Say(answer), FollowThrough()]
    return {
        # With an ask that parks, the model's last words would be that it waits.
        "empty step": ([Say(answer), Tool("read"), Empty()], None),
        "extra line": ([*finished, Say(EXTRA_LINE)], None),
        "extra call and line": ([*finished, Tool("beeuni_schedules"), Say(EXTRA_LINE)], None),
        "empty extra step": ([*finished, Empty()], None),
        "retry before an extra step": ([Say("Perhaps it is"), Retry(), *finished, Empty()], None),
        "aborted retry": ([Say("Perhaps it is"), Retry(wait=pause)], "ABORTED"),
    }


def text_due(answer, steps):
    """What the model adds after a finished answer is part of the turn's text."""
    return f"{answer}\n\n{EXTRA_LINE}" if steps[-1] == Say(EXTRA_LINE) else answer
