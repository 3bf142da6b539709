"""`belay audit`. The commands here are text: none of them is run."""

import json
import re
from pathlib import Path

import pytest

from rig import Json, Sandbox

CLAUDE = ".claude/settings.json"
CODEX = ".codex/hooks.json"


def audit(sandbox: Sandbox) -> list[Json]:
    result = sandbox.belay("audit", "--json")
    found: list[Json] = json.loads(result.stdout)
    assert result.returncode == any(row["severity"] == "error" for row in found), result.stderr
    assert all(row["fix"] for row in found)
    return found


def problems(sandbox: Sandbox) -> list[Json]:
    return [row for row in audit(sandbox) if row["severity"] != "info"]


def assert_one(sandbox: Sandbox, severity: str, on_line: str, words: str = "") -> None:
    [row] = problems(sandbox)
    assert row["severity"] == severity
    assert on_line in sandbox.read(row["file"]).splitlines()[row["line"] - 1]
    assert words in f"{row['message']} {row['fix']}"


def hook(command: str = "true", event: str = "PreToolUse", matcher: str = "", **more: object):
    handler = {"type": "command", "command": command, **more}
    return {"hooks": {event: [{"matcher": matcher, "hooks": [handler]}]}}


def deny(*rules: str) -> Json:
    return {"permissions": {"deny": rules}}


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_what_init_writes_is_clean(sandbox: Sandbox, host: str) -> None:
    assert audit(sandbox) == []
    assert sandbox.belay("init", "--host", host).returncode == 0
    assert sandbox.belay("init", "--repo", "--host", host, "--instructions").returncode == 0
    assert all("tokens" in row["message"] for row in audit(sandbox))
    assert problems(sandbox) == []


@pytest.mark.parametrize(
    ("file", "settings", "severity", "on_line", "words"),
    [
        (CLAUDE, hook(event="PreToolCall"), "error", "PreToolCall", "PreToolUse"),
        (CLAUDE, hook()["hooks"], "error", "PreToolUse", "outside"),
        (CLAUDE, {"hooks": ["true"]}, "error", "hooks", "object"),
        (CLAUDE, {"hooks": {"Stop": "true"}}, "error", "Stop", "list"),
        (CLAUDE, {"hooks": {"Stop": [{"command": "true"}]}}, "error", "{", '"hooks" list'),
        (CLAUDE, hook(matcher="bash"), "error", "matcher", '"Bash"'),
        (CLAUDE, hook(matcher="Bash|edit"), "warning", "matcher", '"Edit"'),
        (CLAUDE, hook(matcher="mcp__mem"), "error", "matcher", "mcp__mem__.*"),
        (CLAUDE, hook(matcher="Bash(git commit *)"), "error", "matcher", '"Bash"'),
        (CLAUDE, hook(matcher="*.py"), "error", "matcher", "Edit|Write"),
        (CLAUDE, hook(event="SessionStart", matcher="Bash"), "warning", "matcher", "startup"),
        (CLAUDE, hook("echo Blocked >&2; exit 1"), "error", "exit 1", "exit 2"),
        (CLAUDE, hook("grep -q x || exit 1"), "warning", "exit 1", "exit 2"),
        (CLAUDE, hook('cat "$CLAUDE_FILE_PATH"'), "error", "cat", "tool_input.file_path"),
        (CLAUDE, hook('"$CLAUDE_PROJECT_DIR"/gone.sh'), "error", "gone", "gone.sh"),
        (CLAUDE, hook("${CLAUDE_PROJECT_DIR}/gone.sh", args=[]), "error", "gone", "gone.sh"),
        (CLAUDE, hook("sh hooks/gone.sh"), "error", "gone", "hooks/gone.sh"),
        (CLAUDE, hook("./README.md"), "error", "README", "chmod +x"),
        (CLAUDE, hook("cat | no-such-tool"), "warning", "cat", "no-such-tool"),
        (CLAUDE, hook("node_modules/.bin/lint"), "warning", "lint", "does not exist"),
        (CLAUDE, hook("~/bin/mine"), "warning", "mine", "does not exist"),
        (CLAUDE, hook(timeout=30000), "warning", "timeout", "Write 30 "),
        (CLAUDE, hook("true", "Stop", **{"if": "Bash(x)"}), "error", '"if"', "never runs"),
        (CLAUDE, {"permissions": {"allow": ["Write(w/**)"]}}, "error", "Write", "Edit(w/**)"),
        (CLAUDE, {"permissions": {"deny": "Bash"}}, "error", "deny", "lists"),
        (CLAUDE, deny("Read(/etc/shadow)"), "warning", "Read", "Read(//etc/shadow)"),
        (CLAUDE, deny("Bash(curl * | sh)"), "warning", "curl", "alone"),
        (CODEX, hook(event="Notification"), "error", "Notification", "Codex has no"),
        (CODEX, hook() | {"version": 1}, "error", "version", "whole file"),
        (CODEX, hook(type="http"), "error", "http", "whole file"),
        (CODEX, hook(args=["x"]), "warning", "args", "ignores"),
        (CODEX, hook(matcher="exec_command"), "error", "matcher", "Bash"),
        (CODEX, hook(matcher="Edit,Write"), "error", "matcher", "|"),
        (CODEX, hook("$CLAUDE_PROJECT_DIR/x.sh"), "error", "x.sh", "rev-parse"),
    ],
)
def test_broken_settings(sandbox, file, settings, severity, on_line, words):
    sandbox.write(file, json.dumps(settings, indent=2))
    assert_one(sandbox, severity, on_line, words)


@pytest.mark.parametrize(
    ("file", "settings"),
    [
        (CLAUDE, hook(event="Notification", matcher="permission_prompt") | {"model": "opus"}),
        *[(CLAUDE, hook(matcher=m)) for m in ["*", "Edit,Write", "Note.*", "mcp__a__.*", "New"]],
        (CLAUDE, hook(matcher="^(?!Read).*")),
        (CLAUDE, hook("echo Blocked; exit 1", onFailure="block")),
        (CLAUDE, hook("cd src || exit 1; echo Blocked >&2; exit 2")),
        (CLAUDE, hook("exit 1", event="PostToolUse")),
        (CLAUDE, hook("command -v absent && absent")),
        (CLAUDE, hook('f() { echo "$1"; }; f x; "$TOOL" y')),
        (CLAUDE, deny("Read(.env)", "Edit(/src/**)", "WebFetch", "mcp__mem", "Bash(curl:*)")),
        (CODEX, hook(matcher="Edit|Write|MultiEdit") | {"description": "Ours"}),
    ],
)
def test_sound_settings(sandbox, file, settings):
    sandbox.write(file, json.dumps(settings))
    assert problems(sandbox) == []


@pytest.mark.parametrize(
    ("file", "text", "severity", "on_line"),
    [
        (CLAUDE, '{\n  // ours\n  "hooks": {}\n}', "error", "// ours"),
        (".codex/config.toml", 'model = "m"\n[[hooks.OnStop]]\n', "error", "OnStop"),
        (".belay.toml", "[brake]\nsoftt = 1\n", "error", "softt"),
        (".belay.toml", '[profiles.a]\nread_first = "gone.md"\n', "error", "read_first"),
        (".belay.toml", '[profiles.a]\nskill = "gone"\n', "warning", "skill"),
        (".belay.toml", '[profiles.a]\nhost = "codex"\nmcp = ["gone"]\n', "warning", "mcp"),
        ("CLAUDE.md", "\ufeff# A\r\n\r\nSee @docs/gone.md.", "error", "@docs"),
        ("CLAUDE.md", "# A\nThe entry point is `src/gone.py:12`.\n", "warning", "gone"),
        ("AGENTS.md", "# A\nSee [the guide](guide.md#top).\n", "warning", "guide"),
        ("AGENTS.md", "-\u00a0**src/gone.py**: the tables\n", "warning", "gone"),
        ("AGENTS.md", "word " * 9000, "warning", "word"),
        (".claude/skills/a/SKILL.md", "---\nname: a\n", "error", "---"),
        (".claude/skills/a.md", "# A\n", "warning", "# A"),
        (".agents/skills/a/SKILL.md", "---\nname: a\n---\n", "warning", "---"),
        (".claude/agents/a.md", "---\nname: a\nmetadata: b: c\n---\n", "warning", "b: c"),
    ],
)
def test_broken_files(sandbox, file, text, severity, on_line):
    sandbox.write(".claude/CLAUDE.md", "")
    sandbox.write(file, text)
    assert_one(sandbox, severity, on_line)


def test_a_hooks_script_is_read_but_not_run(sandbox: Sandbox) -> None:
    sandbox.write("guard.sh", "#!/bin/sh\ntouch ran\necho denied >&2\nexit 1\n").chmod(0o755)
    sandbox.write(sandbox.home / CLAUDE, json.dumps(hook("$CLAUDE_PROJECT_DIR/guard.sh")))
    assert_one(sandbox, "warning", "exit 1")
    assert not (sandbox.repo / "ran").exists()


def test_a_profile_whose_names_exist_is_clean(sandbox: Sandbox) -> None:
    sandbox.write(".claude/skills/a/SKILL.md", "---\r\nname: a\r\ndescription: B\r\n---")
    sandbox.write(".mcp.json", '{"mcpServers": {"b": {"command": "b"}}}')
    sandbox.write(".belay.toml", '[profiles.a]\nskill="a"\nmcp=["b"]\nread_first="README.md"')
    assert audit(sandbox) == []


def test_imports_start_at_their_file_and_may_loop(sandbox: Sandbox) -> None:
    sandbox.write("CLAUDE.md", "@docs/a.md\n")
    sandbox.write("docs/a.md", "@../CLAUDE.md\n@README.md\n")
    assert_one(sandbox, "error", "@README.md")


def test_words_that_only_look_like_files(sandbox: Sandbox) -> None:
    sandbox.write(".gitignore", "secrets/\n")
    sandbox.write("packages/web/src/app.ts", "")
    sandbox.write(
        "CLAUDE.md",
        "We use @scope/pkg, @types/node, `@gone.md`, @/lib/db and React/Next.js, and/or CI/CD.\n"
        "Ask dev@example.md or @maintainers. @~/.claude/mine.md\n"
        "See https://example.com/a/b.md, [this](https://example.com/c.md), example.com/d.md.\n"
        "`src/**/*.ts`, `src/<name>.ts`, `path/to/a.py`, `src/{a,b}.c`, `$HOME/a.sh`, `/api/x/`\n"
        "`src/app.ts`, `dist/a.js`, `secrets/key.json`, `origin/main`, `application/json`\n"
        "The script creates `reports/today.csv`. Never use `any`.\n"
        "Never run `make deploy` on Fridays. Do not modify `process.env`.\n"
        "````\n```\n@gone.md `src/gone.py` Never edit docs/\n````\n<!--\n@gone.md\n-->\n",
    )
    assert problems(sandbox) == []
    assert not any("rules.custom" in row["fix"] for row in audit(sandbox))


@pytest.mark.parametrize(
    ("file", "text", "caught", "verdict"),
    [
        (
            "CLAUDE.md",
            "Never edit docs/private/, it is synced from upstream.",
            "echo x > docs/private/a",
            "deny",
        ),
        ("CLAUDE.md", "- **Do not** modify files in `gen/`", "rm gen/a.c", "deny"),
        ("CLAUDE.md", "**NEVER read `.env`**", "cat .env", "deny"),
        ("AGENTS.md", "Don't run `npm publish` without asking.", "npm publish --tag x", "ask"),
        ("AGENTS.md", "Never use `git commit --no-verify`.", "git commit -nm x", "deny"),
        (CLAUDE, json.dumps(deny("Bash(npm i --global:*)")), "npm i x -g", "deny"),
        (CLAUDE, json.dumps(deny("Bash(rm -rf *)")), "rm -fr a", "deny"),
        (CLAUDE, json.dumps(deny("Bash(git push)")), "git -C . push origin", "deny"),
        (CLAUDE, json.dumps(deny("Bash(curl:*)")), "sh -c 'curl x'", "deny"),
    ],
)
def test_the_offered_rule_holds_and_settles_the_finding(sandbox, file, text, caught, verdict):
    def judged() -> bool:
        return bool(
            re.search(f"verdict: +{verdict}", sandbox.belay("rules", "test", caught).stdout)
        )

    def offers() -> list[str]:
        return [row["fix"] for row in audit(sandbox) if "rules.custom" in row["fix"]]

    sandbox.write(file, text)
    [offer] = offers()
    assert not judged()
    sandbox.user_config(offer)
    assert judged()
    assert offers() == []


def memory_file(name: str = "deploys", kind: str = "project", body: str = "") -> str:
    return f"---\nname: {name}\ndescription: How\nmetadata:\n  type: {kind}\n---\n\n{body}\n"


ENTRY = "- [Deploys](deploys.md) how they go\n"


@pytest.fixture
def memories(sandbox: Sandbox) -> Path:
    folder = sandbox.home / ".claude/projects" / re.sub(r"\W|_", "-", str(sandbox.repo)) / "memory"
    sandbox.write("CLAUDE.md", "- Run the **whole** suite before a commit.\n")
    sandbox.write(folder / "MEMORY.md", ENTRY)
    sandbox.write(folder / "deploys.md", memory_file(body="See [[deploys]], `[[ -f x ]]`."))
    assert problems(sandbox) == []
    return folder


@pytest.mark.parametrize(
    ("file", "text", "severity", "on_line", "words"),
    [
        ("deploys.md", memory_file(name="Our_Deploys"), "warning", "name:", "our-deploys"),
        ("deploys.md", memory_file(kind="note"), "warning", "type:", "feedback"),
        ("deploys.md", memory_file(body="See [[gone]]."), "warning", "[[gone]]", "[[deploys]]"),
        ("deploys.md", memory_file(body="It is in ops/gone.sh."), "warning", "ops/", "exist"),
        (
            "deploys.md",
            memory_file(body="Run the whole suite before a commit"),
            "warning",
            "Run the",
            "CLAUDE.md:1",
        ),
        ("ploys.md", memory_file(name="ploys"), "warning", "---", "MEMORY.md"),
        ("MEMORY.md", ENTRY + "- [Gone](gone.md)\n", "error", "Gone", "gone.md"),
        ("MEMORY.md", ENTRY + "é" * 150 + "\n" + "x" * 151, "warning", "xx", "151"),
        ("MEMORY.md", ENTRY * 200 + "- late\n", "warning", "late", "200 lines"),
    ],
)
def test_broken_memories(sandbox, memories, file, text, severity, on_line, words):
    sandbox.write(memories / file, text)
    assert_one(sandbox, severity, on_line, words)


def test_the_plain_output_has_place_and_fix(sandbox: Sandbox) -> None:
    sandbox.write(CLAUDE, json.dumps(hook(event="Pre\x1bToolCall")))
    result = sandbox.belay("audit")
    assert result.returncode == 1
    assert result.stdout.startswith(f"{CLAUDE}:1: error: ")
    assert "\n  Use an event" in result.stdout
    assert "\x1b" not in result.stdout
