"""`Policy` approves what it lists and nothing else. A real bash is the judge of what a command line does."""

import glob
import pickle
import random
import shlex
import shutil
import subprocess

import pytest

from beeuni import Policy, Reject, models
from beeuni._core.permissions import command_line
from beeuni.testing import Say, Tool
from support.turns import on

POLICY = Policy(commands=["pytest", "pytest -q", "git diff *"], edit=["src/**", "*.md", "!src/keys/"], allow=["read"])


def ask(permission, *patterns, **metadata):
    fields = {"permission": permission, "patterns": list(patterns), "metadata": metadata}
    return models.PermissionAsk.from_dict({"id": "per_1", "sessionID": "ses_1", **fields})


def shell_ask(command, **fields):
    return models.PermissionAsk.from_dict(ask("bash", "pytest", command=command).to_dict() | fields)


def finished(tool, metadata=None, **given):
    state = {"status": "completed", "input": given, "metadata": metadata or {}}
    place = {"id": "prt_1", "sessionID": "ses_1", "messageID": "msg_1", "callID": "call_1"}
    return models.ToolPart.from_dict({**place, "type": "tool", "tool": tool, "state": state})


def test_which_command_lines_match():
    matching = [
        *("pytest", " pytest  -q\n", "'pytest' \"-q\"", "pytest 2>&1", "pytest -q 2>&1|git diff", "git diff"),
        *("pytest&&git diff || pytest; pytest", "git diff HEAD~1 -- 'a b' \"c\\|d\" é ''", "git diff '$(x); >y'"),
        *("cd . && pytest", "cd /workspace; pytest", "cd '/workspace/' && git diff *.py src/[ab]?", "git diff *"),
        *("pytest >/dev/null", "pytest 2> /dev/null -q", "pytest >>/dev/null 2>&1", "pytest &>/dev/null|pytest >&2"),
    ]
    others = [
        *("", "pytest -x", "pytest-x", "pytest -q -x", "'pytest -q'", "git", "git difftool", "./pytest", "pytest; ls"),
        *("(pytest) > f", "pytest; > f", "pytest && git diff > f", "pytest 2>&1x", "pytest 2>f", "pytest |& pytest"),
        *("pytest &", "pytest\npytest", "pytest;;pytest", "A=1 pytest", "pytest # x", "git diff 'a", "git diff a\\ b"),
        *(
            "git diff $A",
            'git diff "$(ls)"',
            "git diff `ls`",
            "git diff ~",
            "git diff a=~",
            "git diff =ls",
        ),
        *("git diff {a,b}", "git diff <(ls)", "git diff '\0'", "pytest\u00a0-q", "git diff " + "a " * 20_000),
        *("cd src && pytest", "cd && pytest", "cd .. && pytest", "cd /workspace/a/..; pytest", "cd /w*; pytest"),
        *("cd - && pytest", "cd . x; pytest", "pytest *", "py?est", "git dif[f]", "git diff ${A}", 'git diff "$A"'),
        *("pytest >/dev/nullx", "pytest >/dev/null/../a", "pytest >&3", "pytest >&f", "git diff &>/dev/null rm"),
    ]
    assert [line for line in matching + others if POLICY.allows(shell_ask(line))] == matching
    assert not POLICY.allows(ask("bash", "pytest"))


def test_a_variable_matches_only_as_the_entry_spells_it():
    policy = Policy(commands=["CI=1 pytest *", 'ls "$HOME"', "P=src:$P tox", "echo '$A' '*'"])
    matching = ["CI=1 pytest", "CI='1' pytest -q A=2", 'ls "$HOME"', "P=src:$P tox", "echo '$A' \"*\""]
    others = [
        *("pytest", "CI=2 pytest", "CI=1 A=1 pytest", "'CI=1' pytest", "CI=1; pytest", "CI=1 pytest $HOME"),
        *("ls $HOME", "ls '$HOME'", 'ls "$TOKEN"', "P='src:$P' tox", "echo $A '*'", "echo '$A' *"),
    ]
    assert [line for line in matching + others if policy.allows(shell_ask(line))] == matching


PIECES = [
    *("a", "b", "x", "fixed", "é", "1", "2", " ", " ", " ", " ", "\t", "\n", "''", "'x y'", '"x y"', '"\\""', '"\\\\"'),
    *(" && a ", " | a ", "; b fixed", " || b ", " 2>&1", ">f", "$(c)", "`c`", "$HOME", "=~", ":~", "{x,y}", "'\n'"),
    *(" >/dev/null", " 2> /dev/null", " &>/dev/null", " </dev/null", " >&2", "/dev/null", " x*", " [w-y]?", "$V"),
    *("; cd . ", " && cd sub", "; V=1 b $HOME", "; V=2 b", "${HOME}"),
    *"'\"\\$`;&|<>()[]{}*?~!#=+-@%^:,./\r\x01",
]
FIXED_CALLS = [["", "b", "fixed"], ["1", "b", "/home/expanded"]]


def random_line(rng, workspace):
    def word():
        return rng.choice(["{}", "{}", "'{}'", '"{}"']).format("".join(rng.choices(PIECES, k=rng.randrange(5))))

    entering = rng.choice(["", "", "", "cd . && ", f"cd {workspace}; ", f"cd {workspace}/sub; ", f"cd {word()}; "])
    start = rng.choice(["a ", "a ", "a ", "a", "b fixed", "a x;", "", "V=1 b $HOME", f"V={word()} b $HOME"])
    return entering + start + rng.choice(["", " "]).join(word() for _ in range(rng.randrange(4)))


def is_expansion(given, words):
    """Whether a program's arguments are these words, with each glob left as it is or replaced by what it finds."""
    if not words:
        return not given
    word, *rest = words
    names = sorted(glob.glob(word.text)) if word.expands == "glob" else []
    choices = [["/home/expanded"]] if word.expands == "variable" else [[word.text], names or [word.text]]
    return any(given[: len(each)] == each and is_expansion(given[len(each) :], rest) for each in choices)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_starts_only_the_named_programs_with_the_matched_words_and_writes_no_file(tmp_path, monkeypatch):
    programs, scratch, log = tmp_path / "bin", tmp_path / "scratch", tmp_path / "log"
    for folder in programs, scratch, scratch / "sub", log:
        folder.mkdir()
    (scratch / "x1").write_text("for a glob to find")
    monkeypatch.chdir(scratch)
    for name in "abc":
        record = f'printf "%s\\0" "$PWD" "$V" {name} "$@" > {shlex.quote(str(log))}/$$'
        (programs / name).write_text(f"#!/bin/sh\n{record}\n")
        (programs / name).chmod(0o755)
    policy, rng = Policy(commands=["a *", "b fixed", "V=1 b $HOME"]), random.Random(1)
    lines = dict.fromkeys(random_line(rng, scratch) for _ in range(6000))
    approved = [line for line in lines if policy(shell_ask(line, cwd=str(scratch))) == "once"]
    assert len(approved) > 400
    for form in "cd .", f"cd {scratch}", " >/dev/null", " &>/dev/null", " >&2", " x*", "V=1 b $HOME":
        assert sum(form in line for line in approved) > 5, form
    for line in approved:
        env = {"PATH": str(programs), "HOME": "/home/expanded"}
        done = subprocess.run([shutil.which("bash"), "-c", line], cwd=scratch, env=env, capture_output=True)
        started = []
        for entry in list(log.iterdir()):
            folder, variable, *given = entry.read_bytes().decode().split("\0")[:-1]
            entry.unlink()
            assert folder == str(scratch), line
            assert (variable, given[0]) == ("", "a") or [variable, *given] in FIXED_CALLS, line
            started.append(given)
        commands = [[word for word in words if not word.is_assignment] for words in command_line.commands(line)]
        matched = [words for words in commands if words[0].text != "cd"]
        assert (done.returncode, done.stderr) == (0, b""), line
        assert all(any(is_expansion(given, words) for words in matched) for given in started), line
        assert len(started) == len(matched) or "||" in line
        assert sorted(each.name for each in scratch.rglob("*")) == ["sub", "x1"], line
        assert (scratch / "x1").read_text() == "for a glob to find"


def test_which_edits_match():
    matching = ["src/a.py", "/workspace/src/b/é.py", "./docs/../src/a.py", "docs/a.md", "src/.gitignore"]
    others = [
        *("setup.py", "src/../setup.py", "../a.md", "/etc/a.md", "/workspace2/a.md", "lib/src/a.py", "src/keys/a"),
        *("src/.git/config", ".GIT/a.md", "~/a.md", "@/etc/a.md", "src/a\nb", "*", "", "/workspace"),
        *("file:///etc/a.md", "src/Keys/a", "SRC/a.py"),
    ]
    assert [path for path in matching + others if POLICY.allows(ask("edit", path, path=path))] == matching
    assert not POLICY.allows(ask("edit"))
    assert not POLICY.allows(ask("edit", "src/a.py", "setup.py"))


@pytest.mark.parametrize(
    ("patterns", "protected", "editable"),
    [
        (["**", "!**/*.{pem, key}"], ["a.pem", "certs/b.key"], ["a.py"]),
        (["src/**/*.{ts,tsx}", "!{src/gen,src/vendor}/**"], ["src/gen/a.ts", "src/a.js"], ["src/a.tsx"]),
        (["app/**", "!app/[id]/*.[jt]s"], ["app/[id]/a.js", "app/i/a.ts"], ["app/[id]/a.css"]),
        (["app/[id]/**", "app/x/**", "!app/x/[[...slug]]/"], ["app/x/[[...slug]]/a"], ["app/[id]/a", "app/x/s/a"]),
        (["**", "!app/\\[user-id\\]/"], ["app/[user-id]/a"], ["app/u/a"]),
        (["**", "!secrets/*"], ["secrets/a", "secrets/deep/a"], ["a"]),
        (["!secrets/**", "**"], ["secrets/a"], ["a"]),
        (["src/**", "!*.pem", "tests/**"], ["src/a.pem", "tests/a.pem"], ["tests/a.py"]),
        (["**", "!keys/", "!*.pem", "keys/public/**"], ["keys/a", "keys/public/a.pem"], ["keys/public/a"]),
        (["**", "!*.pem", "/public.pem"], ["a/public.pem"], ["public.pem"]),
        (["**", "!My Files/", "!(auth)/", "!{{name}}/"], ["My Files/a", "app/(auth)/a", "{{name}}/a"], ["auth/a"]),
    ],
)
def test_an_exception_protects_what_it_seems_to(patterns, protected, editable):
    policy = Policy(edit=patterns)
    assert [path for path in protected + editable if policy.allows(ask("edit", path))] == editable


@pytest.mark.parametrize(
    "exception",
    [
        *("!*.pem,*.key", "!*.pem *.key", "!*.pem !*.key", "!*.(pem|key)", "!keys/ # private", r"!.*\.pem$", "!^keys"),
        *("'!keys'", '!"keys"', "\\!keys", "!!keys", "src/!(keys)/**", "!src/**.pem", "!v{1..3}/", "![[:digit:]]*"),
        *("! keys", "!", "!./keys", "!{a,./b}", "!{a,{b,c}}", "!app/[user-id]/**", "!" + "{a,b}" * 11),
    ],
)
def test_an_exception_that_would_miss_its_files_is_refused(exception):
    with pytest.raises(ValueError, match="edit has"):
        Policy(edit=["**", exception])


def test_reading_leaves_out_the_files_that_the_runtime_guards():
    policy = Policy(allow=["read", "grep"], otherwise="wait")
    ordinary = ["a.py", ".env.example", "src/environment.py", ".envrc", "env"]
    secret = [".env", "app/.env.local", "prod.env", ".ENV", ".env/.", ".env ", ".env.example/../.env", "file:///%2Eenv"]
    for make in lambda path: ask("read", path), lambda path: ask("grep", ".env", path=path):
        assert [policy(make(path)) for path in ordinary + secret] == ["once"] * 5 + ["wait"] * 8


@pytest.mark.parametrize("field", ["include", "glob"])
def test_a_search_may_not_use_a_glob_that_brings_an_ignored_secret_file_back(field):
    policy = Policy(allow=["grep"])
    ordinary = ["*.py", "src/**/*.{ts,tsx}", "*.{js,{c,m}js}", "!*.md", "*.json", ".env.example", "Dockerfile*"]
    secret = [".env*", "*", "**/*", "app/**", "*.*", ".e*", "*env*", "*.local", ".[^x]nv", ".\\env", "prod.{ini,env}"]
    secret += ["*.{yml,{env,ini}}", "{src/*.py,.env}"]
    too_large = ["{a,b}" * 30, "a" * 2000]
    refused = [glob for glob in ordinary + secret + too_large if not policy.allows(ask("grep", "KEY", **{field: glob}))]
    assert refused == secret + too_large
    assert "no glob that matches them" in policy(ask("grep", "KEY", **{field: "*"})).reason


def test_opencodes_paths_outside_a_repository_and_its_moves():
    assert POLICY.allows(ask("edit", "workspace/src/a.py", filepath="/workspace/src/a.py"))
    assert not POLICY.allows(ask("edit", "etc/a.md", filepath="/etc/a.md"))
    for target, allowed in ("src/b.py", True), ("setup.py", False):
        moved = {"filePath": "/w/src/a.py", "movePath": f"/w/{target}", "relativePath": target}
        assert POLICY.allows(ask("edit", "src/a.py", files=[moved])) is allowed
        withheld = POLICY.withheld_permission(finished("apply_patch", {"files": [moved]}), workspace="/w")
        assert withheld == (None if allowed else "edit")


def test_the_rest_goes_to_otherwise():
    assert POLICY(ask("read", "a")) == "once"
    assert all(entry in POLICY(ask("webfetch", "u")).reason for entry in ("`git diff *`", "`src/**`", "`read`"))
    for otherwise in "once", "reject", "wait", Reject("no"):
        assert Policy(otherwise=otherwise)(ask("edit", "a")) == otherwise
    assert Policy(otherwise=lambda ask: Reject(ask.permission))(ask("task")) == Reject("task")
    assert pickle.loads(pickle.dumps(POLICY))(ask("edit", "src/a.py")) == "once"


def test_which_finished_calls_it_would_have_refused():
    inert = ["pytest -q", "cd src", "A=1", "A='x y' B=$A; cd ..", "export A=1"]
    others = ["ls", "> f", "cd src && ls", "A=1 ls", "A=$(ls)", "cdx"]
    assert [line for line in inert + others if POLICY.withheld_permission(finished("bash", command=line))] == others
    assert POLICY.withheld_permission(finished("write", filePath="/workspace/setup.py")) == "edit"
    assert POLICY.withheld_permission(finished("edit", path="src/a.py")) is None
    assert POLICY.withheld_permission(finished("read", path="setup.py")) is None
    assert Policy(otherwise="once").withheld_permission(finished("bash", command="ls")) is None


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("commands", ["*", "pytest*", "a * b", "a && b", "a > f", "CI=1", "CI=1 *", "ls *.py", "a 'b", " "]),
        ("edit", ["./src/**", "../a", "/workspace/src", ".git/hooks", "# a", "!a", "[z-a]", "a\\", "a//b", ""]),
        ("edit", ["src\\**", "src\\a.py", "\ufeffsrc/**"]),
        ("allow", ["bash", "edit", "write", "*", "read, grep", "Bash", "WebFetch"]),
    ],
)
def test_an_entry_that_could_match_nothing_is_refused(name, entries):
    for entry in entries:
        with pytest.raises(ValueError, match=name):
            Policy(**{name: [entry]})
    with pytest.raises(TypeError, match="list of strings"):
        Policy(**{name: "one"})


def test_entries_may_keep_their_line_ends():
    policy = Policy(commands=["pytest\r\n", "ls *\r\n"], edit=["src/**\r\n"], allow=["read\r\n"])
    assert all(map(policy.allows, [shell_ask("pytest; ls -l"), ask("edit", "src/a"), ask("read", "a")]))


def test_it_never_answers_always():
    with pytest.raises(ValueError, match="otherwise"):
        Policy(otherwise="always")


@on("scripted", "pi", "opencode")
def test_a_redirection_that_the_patterns_leave_out_is_refused(rig):
    commands = ["(echo hi) > stolen", "echo hi"]
    rig.plan("go", [*(Tool("bash", {"command": command}, ask=True) for command in commands), Say("done")])
    result = rig.session.run("go", on_permission=Policy(commands=["echo hi"], edit=["**"]))
    refused, ran = (part.state for message in result.messages for part in message.parts if part.type == "tool")
    assert (refused.status, ran.status) == ("error", "completed")
    assert ("`echo hi`" in refused.error) == (rig.harness != "pi")  # pi discards the reason
    assert "stolen" not in [entry.name for entry in rig.session.files.list()]


@on("scripted", "pi", "opencode")
def test_harmless_shell_around_an_allowed_command_runs(rig):
    folder = rig.session.exec(["pwd", "-P"]).stdout.strip() if rig.is_real else "/workspace"
    rig.plan("go", [Tool("bash", {"command": f"cd {folder} && CI=1 ls -d .* 2>/dev/null"}, ask=True), Say("done")])
    result = rig.session.run("go", on_permission=Policy(commands=["CI=1 ls *"], edit=["**"]))
    assert [call.state.status for call in result.tool_calls] == ["completed"]


@pytest.mark.parametrize(("harness", "key"), [("opencode", "filePath"), ("pi", "path")])
def test_it_reads_the_asks_of_both_harnesses(project, server, agent, harness, key):
    server.values.harness = harness
    edits = [Tool("write", {key: path, "content": ""}, ask=True) for path in ("/workspace/src/a.py", "src/../setup.py")]
    commands = [Tool("bash", {"command": line}, ask=True) for line in ("pytest && git diff", "pytest && git diff > f")]
    agent.script = [*edits, *commands, Say("done")]
    result = project.sessions.create().run("go", on_permission=POLICY)
    calls = [part for message in result.messages for part in message.parts if part.type == "tool"]
    assert [call.state.status for call in calls] == ["completed", "error"] * 2
    assert [POLICY.withheld_permission(call) for call in calls] == [None, "edit", None, "bash"]


def test_an_ask_can_be_left_to_someone_else(session, agent):
    agent.script = [Tool("bash", {"command": "ls"}, ask=True), Say("done")]
    with session.run_stream("go", on_permission=Policy(otherwise="wait")) as turn:
        answered = [session.answer_permission(event.ask.id, "once") for event in turn if event.type == "permission"]
        assert (answered, turn.result().text) == ([True], "done")
