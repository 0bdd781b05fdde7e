"""What a tool call's permission ask holds, on each harness."""

import difflib
import posixpath
import re

from ..._wire import Json
from ...script import Tool

WORKSPACE = "/workspace"
FILE_TOOLS = {"read": "read", "write": "edit", "edit": "edit"}
# OpenCode copies these arguments into the ask even when they are absent, and then cannot encode its list of asks.
OPTIONAL_ARGUMENTS = {
    "webfetch": {"timeout"},
    "glob": {"path"},
    "grep": {"path", "include"},
    "websearch": {"numResults", "livecrawl", "type", "contextMaxCharacters"},
}
SUBJECTS = {"webfetch": "url", "websearch": "query", "glob": "pattern", "grep": "pattern", "task": "subagent_type"}
# How many words name a command, where that is more than one. OpenCode's own table is longer.
NAME_WORDS = {"npm run": 3, **dict.fromkeys(("git", "npm", "pip", "make", "docker", "cargo", "go", "python"), 2)}

SUBSTITUTION = r"\$\((?P<parenthesised>[^()]*)\)|`(?P<ticked>[^`]*)`"
WORD = r"""(?:'[^']*'|"(?:\\.|[^"\\])*"|\$\([^()]*\)|`[^`]*`|\\.|[^\s;&|()<>])+"""
HERE_DOCUMENT = r"""<<-?\s*['"]?(?P<end>\w+).*?\n\s*(?P=end)\b"""
TOKEN = re.compile(
    rf"(?P<redirection>{HERE_DOCUMENT}|[\d&]?[<>]+&?\s*{WORD})|(?P<word>{WORD})|&&|\|\||[;&|()\n]", re.DOTALL
)


def on_pi(tool: Tool) -> Json:
    """One pattern, never split. `metadata` is the call's input, for which OpenCode's names are translated."""
    arguments = {"path" if name == "filePath" else name: value for name, value in tool.input.items()}
    if "oldString" in arguments:
        arguments["edits"] = [{"oldText": arguments.pop("oldString"), "newText": arguments.pop("newString", "")}]
    subject = str(arguments.get("command" if tool.name == "bash" else "path", "*"))
    return _ask(FILE_TOOLS.get(tool.name, tool.name), [subject], ["*"], arguments)


def on_opencode(tool: Tool) -> list[Json]:
    """Return the asks in order. A file outside the workspace has two, and a command that runs no program has none."""
    arguments = dict(tool.input)
    if tool.name == "bash" and "command" in arguments:
        commands = _commands(arguments["command"])
        always = list(dict.fromkeys(f"{_name(words)} *" for words in commands.values()))
        return [_ask("bash", list(commands), always, {"command": arguments["command"]})] if commands else []
    if tool.name in FILE_TOOLS and (path := arguments.get("filePath", arguments.get("path"))):
        return _for_file(FILE_TOOLS[tool.name], posixpath.normpath(posixpath.join(WORKSPACE, path)), arguments)
    if tool.name in SUBJECTS:
        metadata = {"format": "markdown", **arguments} if tool.name == "webfetch" else arguments
        return [_ask(tool.name, [str(arguments.get(SUBJECTS[tool.name], "*"))], ["*"], metadata)]
    return [_ask(FILE_TOOLS.get(tool.name, tool.name), ["*"], ["*"], {})]


def is_listable(tool: Tool) -> bool:
    """Whether OpenCode can list its asks while this call's is open."""
    return OPTIONAL_ARGUMENTS.get(tool.name, set()) <= tool.input.keys()


def _ask(permission: str, patterns: list[str], always: list[str], metadata: Json) -> Json:
    return {"permission": permission, "patterns": patterns, "always": always, "metadata": metadata}


def _for_file(permission: str, path: str, arguments: Json) -> list[Json]:
    metadata = {}
    if permission == "edit":
        old, new = arguments.get("oldString", ""), arguments.get("newString") or arguments.get("content", "")
        lines = difflib.unified_diff(old.splitlines(), new.splitlines(), path, path, lineterm="")
        metadata = {"filepath": path, "diff": "\n".join([f"Index: {path}", "=" * 67, *lines, ""])}
    own = _ask(permission, [posixpath.relpath(path, WORKSPACE)], ["*"], metadata)
    if f"{path}/".startswith(f"{WORKSPACE}/"):
        return [own]
    folder = posixpath.dirname(path)
    everything = [posixpath.join(folder, "*")]
    return [_ask("external_directory", everything, everything, {"filepath": path, "parentDir": folder}), own]


def _commands(line: str) -> dict[str, list[str]]:
    """Return the text and the words of each command that runs a program, substituted ones included."""
    found: dict[str, list[str]] = {}
    line += "\n\n"  # ends the last command, even after a backslash
    separator, tokens = "\n", list[re.Match[str]]()
    for token in TOKEN.finditer(line):
        if token["word"] or token["redirection"]:
            tokens.append(token)
            continue
        words = [each for each in tokens if each["word"]]
        program = [each[0] for each in words if not re.match(r"\w+=", each[0])]
        if program and program[0] not in ("cd", "export"):
            # After these, a redirection belongs to the whole list, and so to no command.
            shown = words if separator in ("&&", "||", "|") else tokens
            found[line[shown[0].start() : shown[-1].end()]] = program
        for word in words:
            for inner in re.finditer(rf"'[^']*'|{SUBSTITUTION}", word[0]):
                found |= _commands(text) if (text := inner["parenthesised"] or inner["ticked"]) else {}
        separator, tokens = token[0], []
    return found


def _name(words: list[str]) -> str:
    return " ".join(words[: NAME_WORDS.get(" ".join(words[:2])) or NAME_WORDS.get(words[0], 1)])
