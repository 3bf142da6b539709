"""Post-edit checks, with the real checkers."""

import json
import os
import sys

import pytest

from rig import HookSession
from rig.linters import configure, edit, findings, provide
from rig.polling import wait_until

OLD = "print(old_name)\n"


@pytest.fixture
def agent(sandbox):
    configure(sandbox)
    return HookSession(sandbox, "claude")


@pytest.fixture
def ruff(sandbox):
    provide(sandbox, "ruff")
    sandbox.write("ruff.toml", 'lint.select = ["F"]\n')
    configure(sandbox, allowed=False)


@pytest.mark.parametrize("announce", [True, False])
def test_only_what_the_edit_introduced_is_told_and_only_once(session, sandbox, ruff, announce):
    sandbox.write("a.py", "import os\n\nprint(os)\n" + OLD)
    (found,) = findings(edit(session, {"a.py": "import os\n\n\nprint(1)\n" + OLD}, announce))
    assert found.startswith("a.py:1: F401")
    text = "import os\n\n\nprint(2)\nprint(3)\n" + OLD
    assert edit(session, {"a.py": text}, announce).silent
    assert sandbox.read("a.py") == text
    (second,) = findings(edit(session, {"a.py": text + OLD}, announce))
    assert second.startswith("a.py:7: F821")


def test_old_and_new_string_give_the_former_text(agent, sandbox, ruff):
    path = sandbox.write("a.py", OLD + "print(new_name)\n")
    change = {"file_path": str(path), "old_string": "len", "new_string": "new_name"}
    (found,) = findings(agent.send("PostToolUse", tool_name="Edit", tool_input=change))
    assert "new_name" in found


def test_a_new_file_is_all_new_and_the_list_is_short(session, ruff):
    assert edit(session, {"clean.py": "print(1)\n"}).silent
    lines = findings(edit(session, {"--fix $(x).py": OLD * 30}))
    assert (len(lines), lines[-1]) == (9, "and 22 more")


@pytest.mark.parametrize("announce", [True, False])
def test_a_shell_edit_is_checked(session, sandbox, ruff, announce):
    sandbox.write("a.py", OLD + "print(len)\n")
    sandbox.git("add", ".")
    command = "sed -i s/len/new_name/ *.py"
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "1"}
    if announce:
        sandbox.git("rm", "--cached", "a.py")
        session.send("PreToolUse", **call)
    sandbox.write("a.py", OLD + "print(new_name)\n")
    (found,) = findings(session.send("PostToolUse", **call, tool_response=""))
    assert "new_name" in found


def test_mending_an_old_syntax_error_is_not_blamed_for_what_it_hid(agent, sandbox, ruff):
    sandbox.write("a.py", OLD + "def (\n")
    (found,) = findings(edit(agent, {"a.py": OLD + "print(new_name)\n"}))
    assert "new_name" in found


def test_findings_that_a_syntax_error_hid_stay_old(agent, sandbox, ruff):
    sandbox.write("a.py", OLD)
    assert "syntax" in edit(agent, {"a.py": OLD + "def (\n"}).to_model
    assert edit(agent, {"a.py": OLD + "print(1)\n"}).silent


def test_a_patch_of_several_files_and_a_notebook(sandbox, ruff):
    def notebook(*sources):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [{**cell, "source": source} for source in sources]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})

    sandbox.write("n.ipynb", notebook(OLD))
    files = {"n.ipynb": notebook("print(new_name)", OLD), "b.toml": "a =\n"}
    in_cell, in_toml = sorted(findings(edit(HookSession(sandbox, "codex"), files)), reverse=True)
    assert in_cell.startswith("n.ipynb: cell 1: F821") and "new_name" in in_cell
    assert in_toml.startswith("b.toml:1: not TOML")


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("a.json", '{"a": 1}', '{"a": 1,}'),
        ("tsconfig.json", '{"a": "//", /* b */ "c": [1,], // d\n}', '{"a": 1 "b": 2}'),
        ("a.toml", "a = 1\n", "a = 1\na = 2\n"),
        ("a.yaml", "a: !Ref b\n---\nc: |\n  d\n", "a: [1\nb: 2\n"),
        ("a.yml", "{{- if .x }}\na: [\n{{- end }}\n", "a: ${{ b }}\n c: d: e\n"),
        ("comma.yml", "a: 1\n", ",\n"),
        ("quote.yml", 'a: "b"\n', 'a: "b\n'),
        ("deep.yml", "[[1]]", "[" * 5000),
    ],
    ids=lambda value: value[:14],
)
def test_syntax_needs_no_tool_and_no_allowing(sandbox, name, good, bad):
    session = HookSession(sandbox, "claude")
    assert edit(session, {name: good}).silent
    (found,) = findings(edit(session, {name: bad}))
    assert found.startswith(name + ":")


TYPED = 'old_name: int = ""\ndef f() -> int:\n    return 1\n'
CALLER = {"b.py": "from a import f\nx: int = f()\n"}
RETYPED = "\n" + TYPED.replace("-> int", "-> str").replace("return 1", 'return ""')
TS = 'export const old: number = "";\nexport const v = 1;\n'
RUST = "pub fn f() {\n    let old = 1;\n}\n"
GO = 'package a\n\nimport "fmt"\n\nfunc F() { fmt.Printf("%d", "old") }\n'
C = '#include "a.h"\nint f(void) { int old; return ONE; }\n'
# The tool, the files around, the edited file, its text before and after, and the one new finding.
CHECKERS = [
    ("mypy", {**CALLER, "x/same.py": "", "y/same.py": ""}, "a.py", TYPED, RETYPED, "b.py:2"),
    ("pyright", CALLER, "a.py", TYPED, RETYPED, "b.py:2"),
    (
        "eslint",
        {"web/eslint.config.mjs": 'export default [{rules: {"no-undef": "error"}}];'},
        "web/a.js", "old();\n", "\nold();\nfresh();\n", "web/a.js:3",
    ),
    (
        "tsc",
        {"tsconfig.json": "{}", "b.ts": 'import {v} from "./a";\nconst n: number = v;\n'},
        "a.ts", TS, "\n" + TS.replace("1", '"1"'), "b.ts:2",
    ),
    (
        "cargo",
        {"Cargo.toml": '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n'},
        "src/lib.rs", RUST, 'pub const N: u8 = "";\n' + RUST, "src/lib.rs:1",
    ),
    (
        "go", {"go.mod": "module a\n\ngo 1.19\n"},
        "a.go", GO, GO + 'func G() { fmt.Printf("%s", 1) }\n', "a.go:6",
    ),
    ("shellcheck", {}, "bin/go", "#!/bin/sh\nls $1\n", "#!/bin/sh\ncd /a\nls $1\n", "bin/go:2"),
    ("gcc", {"a.h": "#define ONE 1\n"}, "a.c", C, "int g(void) { return x; }\n" + C, "a.c:1"),
]  # fmt: skip


def set_up(sandbox, tool, files, name, before):
    provide(sandbox, tool)
    for path, text in {**files, name: before}.items():
        sandbox.write(path, text)
    command = "gcc -Wunused -MD -MF a.d -o a.o -c a.c"
    entry = {"directory": str(sandbox.repo), "file": "a.c", "command": command}
    sandbox.write("build/compile_commands.json", json.dumps([entry]))
    sandbox.git("add", ".")
    sandbox.git("commit", "-m", "Add the package")


@pytest.mark.parametrize("case", CHECKERS, ids=lambda case: case[0])
def test_each_checker_tells_the_new_finding_and_leaves_nothing(agent, sandbox, case):
    tool, files, name, before, after, place = case
    set_up(sandbox, tool, files, name, before)
    answer = edit(agent, {name: after})
    assert [line.split(": ")[0] for line in findings(answer)] == [place], answer
    assert sandbox.git("status", "--porcelain", "--ignored") == f"M {name}"
    assert edit(agent, {name: before}).silent


@pytest.mark.parametrize("case", CHECKERS, ids=lambda case: case[0])
def test_checkers_that_run_code_need_an_allowed_repository(agent, sandbox, case):
    tool, files, name, before, after, _ = case
    set_up(sandbox, tool, files, name, before)
    configure(sandbox, allowed=False)
    assert edit(agent, {name: after}).silent == (tool != "shellcheck")


def script(sandbox, path, body):
    file = sandbox.write(path, f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file


def custom(*run):
    return f'[[lint.tools]]\nfiles = "*.x"\nrun = {json.dumps([*map(str, run), "{file}"])}\n'


def test_a_repositorys_own_program_comes_first_once_it_is_allowed(agent, sandbox, ruff):
    script(sandbox, ".venv/bin/ruff", "grep -q . && echo 'a.py:1:1: its own'")
    agent.env["PATH"] = f"{sandbox.repo}/.venv/bin:{sandbox.env['PATH']}"
    assert edit(agent, {"a.py": OLD}).silent
    del agent.env["PATH"]
    configure(sandbox)
    (sandbox.repo / "a.py").unlink()
    assert "its own" in edit(HookSession(sandbox, "claude"), {"a.py": OLD}).to_model


@pytest.mark.parametrize("run", [["./check"], ["sh", "check"]])
def test_a_custom_tool_runs_a_repositorys_script_only_if_allowed(agent, sandbox, run):
    script(sandbox, "check", 'grep -Hn BAD "$1"; true')
    configure(sandbox, custom(*run), allowed=False)
    assert edit(agent, {"a.x": "BAD\n"}).silent
    configure(sandbox, custom(*run))
    answer = edit(agent, {"a.x": "BAD 2\nBAD\n"}, announce=False)
    assert findings(answer) == [f"a.x:1: BAD 2 ({run[0].removeprefix('./')})"]


@pytest.mark.parametrize(
    ("place", "interpreter", "by_path", "runs"),
    [
        ("bin/mine", "/bin/sh", False, True),
        ("bin/mine", sys.executable, True, True),
        ("bin/luacheck", sys.executable, False, False),
        ("shims/luacheck", "/bin/sh", False, False),
    ],
)
def test_an_unknown_linter_needs_an_allowed_repository_and_a_users_script_does_not(
    agent, sandbox, place, interpreter, by_path, runs
):
    body = "echo a.x:1: BAD" if interpreter == "/bin/sh" else "print('a.x:1: BAD')"
    program = sandbox.write(sandbox.home / place, f"#!{interpreter}\n{body}\n")
    program.chmod(0o755)
    agent.env["PATH"] = f"{program.parent}:{sandbox.env['PATH']}"
    configure(sandbox, custom(program if by_path else program.name), allowed=False)
    assert ("BAD" in edit(agent, {"a.x": "BAD\n"}).to_model) == runs


def test_cpp_is_checked_with_the_flags_of_its_build(agent, sandbox):
    provide(sandbox, "g++")
    old = '#include "a.hpp"\nconsteval int f() { int old; return ONE + TWO; }\n'
    sandbox.write("include/a.hpp", "constexpr int ONE = 1;\n")
    source = sandbox.write("src/a b.cpp", old)
    flags = ["-std=c++20", "-Wall", "-DTWO=2", "-I../../include", "-o", "a.o", "-c", str(source)]
    folder = sandbox.repo / "build/debug"
    entry = {"directory": str(folder), "file": str(source), "arguments": ["g++", *flags]}
    sandbox.write(folder / "compile_commands.json", json.dumps([entry]))
    (found,) = findings(edit(agent, {"src/a b.cpp": old + "int g() { return fresh; }\n"}))
    assert found.startswith("src/a b.cpp:3: error") and "fresh" in found
    assert [file.name for file in folder.iterdir()] == ["compile_commands.json"]


def test_an_error_in_a_header_or_a_new_source_borrows_a_neighbours_flags(agent, sandbox):
    set_up(sandbox, "gcc", {"a.h": "#pragma once\n#define ONE 1\n"}, "a.c", C)
    assert edit(agent, {"b.h": "#pragma once\nint b(void);\n"}).silent
    for name in ("b.h", "b.c"):
        (found,) = findings(edit(agent, {name: '#include "a.h"\nint b = ONE + TWO;\n'}))
        assert found.startswith(f"{name}:2: error") and "TWO" in found


def test_a_change_from_outside_is_not_blamed_on_the_next_edit(agent, sandbox):
    set_up(sandbox, "mypy", CALLER, "a.py", TYPED)
    assert edit(agent, {"a.py": TYPED + "\n"}).silent
    sandbox.write("c.py", OLD)
    assert edit(agent, {"a.py": TYPED}).silent


def test_a_broken_tool_is_told_to_the_user_once(agent, sandbox, ruff):
    sandbox.write("ruff.toml", "no-such-key = 1\n")
    answer = edit(agent, {"a.py": OLD})
    assert "ruff could not check a.py" in answer.to_user and not answer.to_model
    assert edit(agent, {"a.py": OLD * 2}).silent


def test_warn_tells_the_user_and_skip_leaves_a_checker_out(agent, sandbox, ruff):
    configure(sandbox, 'mode = "warn"')
    answer = edit(agent, {"a.py": OLD})
    assert "old_name" in answer.to_user and not answer.to_model
    configure(sandbox, 'skip = ["ruff"]')
    assert edit(agent, {"b.py": OLD}).silent


class HeldTool:
    """A checker that reads the file, then waits until the test lets it go."""

    def __init__(self, sandbox):
        self.log, self.gate = sandbox.write(sandbox.root / "runs", ""), sandbox.root / "gate"
        body = f"""found=$(grep -Hn BAD "$1"); echo $$ >> {self.log}
            until [ -e {self.gate} ]; do sleep 0.05; done; echo "$found" """
        configure(sandbox, "time_limit = 60\n" + custom(script(sandbox, "held", body)), wait=0)

    def runs(self):
        return len(self.log.read_text().split())


def next_news(session, field="to_model"):
    answers = []
    wait_until(lambda: answers.append(session.ran()) or getattr(answers[-1], field))
    return answers[-1]


def test_a_burst_runs_a_slow_tool_twice_and_only_the_final_state_is_told(session, sandbox):
    tool = HeldTool(sandbox)
    for number in range(5):
        assert edit(session, {"a.x": f"BAD {number}\n"}).silent
        wait_until(tool.runs)
    tool.gate.touch()
    assert findings(next_news(session)) == ["a.x:1: BAD 4 (held)"]
    assert tool.runs() == 2
    assert session.ran().silent


def test_a_late_finding_is_not_told_of_text_that_has_changed(agent, sandbox):
    tool = HeldTool(sandbox)
    edit(agent, {"a.x": "BAD 1\nBAD 2\n"})
    tool.gate.touch()
    records = sandbox.home / ".local/state/belay/lint/sessions"
    wait_until(lambda: any("is_untold" in f.read_text() for f in records.glob("*/" + "?" * 16)))
    sandbox.write("a.x", "BAD 2\n")
    assert findings(next_news(agent)) == ["a.x:1: BAD 2 (held)"]


def test_a_tool_known_to_be_slow_is_not_waited_for(agent, sandbox):
    tool = HeldTool(sandbox)
    config = sandbox.home / ".config/belay/config.toml"
    edit(agent, {"a.x": "BAD\n"})
    config.write_text(config.read_text().replace("wait = 0", "wait = 600"))
    assert edit(agent, {"a.x": "BAD 2\n"}).silent
    tool.gate.touch()
    assert findings(next_news(agent)) == ["a.x:1: BAD 2 (held)"]


def test_the_time_limit_ends_the_whole_process_group(agent, sandbox):
    child = sandbox.root / "child"
    tool = script(sandbox, "hang", f"sleep 300 & echo $! > {child}; wait")
    configure(sandbox, "time_limit = 2\n" + custom(tool), wait=0)
    assert edit(agent, {"a.x": "text\n"}).silent
    assert "time_limit" in next_news(agent, "to_user").to_user
    state = ["ps", "-o", "stat=", "-p", child.read_text().strip()]
    wait_until(lambda: sandbox.run(*state).stdout.strip()[:1] in ("", "Z"))


def test_old_state_is_pruned(agent, sandbox, ruff):
    edit(agent, {"a.py": OLD})
    folders = list((sandbox.home / ".local/state/belay/lint").glob("*/*"))
    for folder in folders:
        os.utime(folder, (0, 0))
    agent.start()
    assert [folder.exists() for folder in folders] == [False, False]
