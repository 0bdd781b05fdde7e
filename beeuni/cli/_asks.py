"""Answers the agent's asks, from `--allow` or from the person at the terminal."""

import shlex
from collections.abc import Collection

from beeuni import Answers, PermissionDecision, Reject, models

from ._exits import CommandError, Exit
from ._terminal import is_interactive, note, one_line, read_line, spelled_out


def decide(allowed: Collection[str], ask: "models.PermissionAsk") -> PermissionDecision:
    wish = spelled_out(f"{ask.permission}: {', '.join(ask.patterns)}")
    if ask.permission in allowed or "all" in allowed:
        note(f"[allowed] {wish}")
        return "once"
    if not is_interactive():
        fix = f"pass --allow {shlex.quote(ask.permission)}, or run this on a terminal"
        raise CommandError(f"the agent asks for {wish}; {fix}", Exit.INPUT_REQUIRED)

    note(f"The agent asks for {wish}", "yellow")
    # The patterns leave out the redirections of a command, and the content of an edit.
    for detail in ("command", "diff"):
        if (text := (ask.metadata or {}).get(detail)) and text not in ask.patterns:
            note("\n".join(f"  {spelled_out(line.expandtabs())}" for line in str(text).split("\n")), "")
    scope = spelled_out(f" for {', '.join(ask.always)}") if ask.always else ""
    while True:
        match (read_line(f"Allow it? [y]es, [a]lways{scope}, [N]o:") or "no").lower():
            case "y" | "yes":
                return "once"
            case "a" | "always":
                return "always"
            case "n" | "no":
                reason = read_line("Say what to do instead, or press Enter to end the turn:")
                return Reject(reason) if reason else "reject"


def answer(ask: "models.QuestionAsk") -> Answers | None:
    if not is_interactive():
        questions = " ".join(item.question for item in ask.questions)
        fix = "answer it in the prompt, or run this on a terminal"
        raise CommandError(f'the agent asks "{questions}"; {fix}', Exit.INPUT_REQUIRED)
    answers = []
    for item in ask.questions:
        if not (given := _answer_one(item)):
            return None
        answers.append(given)
    return answers


def _answer_one(item: "models.QuestionItem") -> list[str]:
    note(item.question, "yellow")
    # Where the options are numbers themselves, a number would be ambiguous; letters name them then.
    numeric = any(option.label.isdigit() for option in item.options)
    labels = {}
    for index, option in enumerate(item.options):
        labels[key := chr(ord("a") + index) if numeric else str(index + 1)] = option.label
        note(f"  {key}. " + one_line(" - ".join(dict.fromkeys(filter(None, [option.label, option.description])))), "")
    choose = "Choose, with commas between, or type" if item.multiple else "Choose or type" if labels else "Type"
    while line := read_line(f"{choose} an answer (Enter ends the turn):"):
        keys = line.replace(",", " ").split() if item.multiple else [line]
        if keys and all(key in labels for key in keys):
            return [labels[key] for key in keys]
        if item.custom is not False or line in labels.values():
            return [line]
    return []
