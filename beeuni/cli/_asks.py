"""Shows the agent's asks, and puts them to the person at the terminal."""

import json
import shlex
from collections.abc import Iterator

from beeuni import Answers, PermissionDecision, Reject, models

from ._exits import CommandError, Exit
from ._terminal import coloured_diff, discard_typed_keys, is_interactive, note, one_line, read_line, spelled_out

OTHER_FLAGS = {
    "bash": " or --allow-command",
    "edit": " or --allow-edit",
    **dict.fromkeys(("read", "grep"), " (for a .env file, --allow all)"),
}


def wish(ask: "models.PermissionAsk") -> str:
    """Say in one line what is asked for. A command is whole, as the patterns leave out its redirections."""
    return spelled_out(f"{ask.permission}: {ask.command or ', '.join(ask.patterns)}")


def details(ask: "models.PermissionAsk") -> list[str]:
    """Return the lines that a person must see besides the `wish`, with nothing in them hidden."""
    return [spelled_out(line.expandtabs()) for text in _details(ask) for line in text.removesuffix("\n").split("\n")]


def _details(ask: "models.PermissionAsk") -> Iterator[str]:
    metadata = ask.metadata or {}
    if ask.permission != "edit":
        if (command := metadata.get("command")) and (ask.command is None or "\n" in ask.command):
            yield str(command)
    elif "path" not in metadata and "diff" in metadata:
        yield str(metadata["diff"])
    else:  # pi gives the call's arguments, which are whatever the model wrote, and no diff
        for name, value in metadata.items():
            match name, value:
                case "content", str():
                    yield "@@ the whole file @@"
                    yield _prefixed("+", value)
                case "edits", list():
                    yield from map(_replacement, value)
                case _ if name != "path":
                    yield json.dumps({name: value}, ensure_ascii=False)


def _replacement(edit: object) -> str:
    match edit:
        case {"oldText": str(old), "newText": str(new)}:
            return f"@@\n{_prefixed('-', old)}\n{_prefixed('+', new)}"
    return json.dumps(edit, ensure_ascii=False)


def _prefixed(sign: str, text: str) -> str:
    return sign + text.removesuffix("\n").replace("\n", f"\n{sign}")


def decide(ask: "models.PermissionAsk") -> PermissionDecision:
    if not is_interactive():
        other = OTHER_FLAGS.get(ask.permission, "")
        fix = f"pass --allow {shlex.quote(ask.permission)}{other}, or run this on a terminal"
        raise CommandError(f"the agent asks for {wish(ask)}; {fix}", Exit.INPUT_REQUIRED)

    discard_typed_keys()
    note(f"The agent asks for {wish(ask)}", "yellow")
    if lines := details(ask):
        note(coloured_diff(lines, indent="  "), "")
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
    discard_typed_keys()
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
