"""`belay init` and `belay uninstall` on the hosts' files. No host is started."""

import json
import shlex
import shutil
import stat
from pathlib import Path

import pytest

from rig import Json, Sandbox

FOREIGN = {"hooks": [{"type": "command", "command": "echo belay hook"}]}
THEIRS = {"hooks": {"Stop": [], "SessionStart": [FOREIGN]}, "description": "żółć"}
PRETTY = json.dumps(THEIRS, indent=2, ensure_ascii=False) + "\n"
FORMS = {
    "pretty": PRETTY,
    "one line": json.dumps(THEIRS),
    "tabs": json.dumps(THEIRS, indent="\t"),
    "crlf": PRETTY.replace("\n", "\r\n"),
    "bom": "\ufeff" + PRETTY,
    "empty": "",
    "empty object": "{ }",
}
FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}
CLAUDE_ONLY = {"PostToolUseFailure", "PostToolBatch", "StopFailure"}
QUICK_EVENTS = (
    *("SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUseFailure"),
    *("StopFailure", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact", "Interrupt"),
)
TIMEOUTS = {"Stop": 1800, "PostToolUse": 120, "PostToolBatch": 120, "SessionEnd": 10}
TIMEOUTS |= dict.fromkeys(QUICK_EVENTS, 30)


@pytest.fixture(params=FILES)
def name(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture
def file(sandbox: Sandbox, name: str) -> Path:
    return sandbox.write(sandbox.home / FILES[name], PRETTY)


@pytest.fixture
def settings(sandbox: Sandbox) -> Path:
    return sandbox.write(sandbox.home / FILES["claude"], PRETTY)


def succeed(sandbox: Sandbox, *args: str, env: dict[str, str] | None = None) -> str:
    result = sandbox.belay(*args, env=env)
    assert result.returncode == 0, result.stderr
    return result.stdout


def load(file: Path) -> Json:
    content: Json = json.loads(file.read_text(encoding="utf-8-sig"))
    return content


def tree(folder: Path) -> dict[Path, bytes | None]:
    return {path: path.read_bytes() if path.is_file() else None for path in folder.rglob("*")}


def our_group(sandbox: Sandbox, name: str, timeout: int = 30) -> Json:
    command = f"{sandbox.bin}/belay hook --host {name}"
    return {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}


def test_a_fresh_home_gets_the_final_entries_and_loses_them(sandbox: Sandbox, name: str) -> None:
    output = succeed(sandbox, "init", "--host", name)

    timeouts = TIMEOUTS
    if name == "codex":
        timeouts = {e: t for e, t in TIMEOUTS.items() if e not in CLAUDE_ONLY}
        timeouts |= {"SessionEnd": 3, "Interrupt": 3}
        assert "/hooks" in output
        assert {path.name for path in (sandbox.home / ".codex").iterdir()} == {
            "hooks.json",
            "config.toml",
        }
    hooks = {event: [our_group(sandbox, name, timeout)] for event, timeout in timeouts.items()}
    status = {"type": "command", "command": f"{sandbox.bin}/belay statusline"}
    more = {"statusLine": status} if name == "claude" else {}
    assert load(sandbox.home / FILES[name]) == {"hooks": hooks} | more
    assert sandbox.git("status", "--porcelain") == ""

    succeed(sandbox, "uninstall")
    assert not (sandbox.home / f".{name}").exists()


def test_no_host_is_an_error(sandbox: Sandbox) -> None:
    result = sandbox.belay("init")
    assert result.returncode == 1
    assert "--host" in result.stderr


@pytest.mark.parametrize("form", FORMS)
def test_any_layout_comes_back_byte_for_byte(
    sandbox: Sandbox, name: str, file: Path, form: str
) -> None:
    original = FORMS[form].encode()
    file.write_bytes(original)
    succeed(sandbox, "init")
    wired = file.read_bytes()

    theirs = [] if form.startswith("empty") else [FOREIGN]
    assert load(file)["hooks"]["SessionStart"] == [*theirs, our_group(sandbox, name)]
    assert wired.startswith(b"\xef\xbb\xbf") == (form == "bom" and name == "claude")
    assert wired.count(b"\r\n") == (wired.count(b"\n") if form == "crlf" else 0)
    before = tree(sandbox.home)
    assert "Nothing to change" in succeed(sandbox, "init")
    assert tree(sandbox.home) == before

    succeed(sandbox, "uninstall")
    assert file.read_bytes() == original


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ('{\n  "description": "x",\n}', "line 3, column 1"),
        ("// mine\n{}", "line 1, column 1"),
        ("[]", "line 1, column 1"),
        ('{"hooks": null}', "line 1, column 11"),
        ('{"hooks": {"Stop": {}}}', "line 1, column 20"),
    ],
)
def test_one_bad_file_stops_all(sandbox: Sandbox, file: Path, text: str, position: str) -> None:
    for path in FILES.values():
        sandbox.write(sandbox.home / path, PRETTY)
    file.write_text(text)
    before = tree(sandbox.home)
    result = sandbox.belay("init")

    assert result.returncode == 1
    assert f"{file}, {position}" in result.stderr
    assert tree(sandbox.home) == before


@pytest.mark.parametrize("text", ['{"x": 1}', '{"hooks":{"Stop":[{"hooks":[{"type":"http"}]}]}}'])
def test_a_file_that_codex_would_drop_is_refused(sandbox: Sandbox, text: str) -> None:
    file = sandbox.write(sandbox.home / FILES["codex"], text)
    assert "Codex ignores" in sandbox.belay("init").stderr
    assert file.read_text() == text


def test_a_read_only_file_is_refused(sandbox: Sandbox, file: Path) -> None:
    file.chmod(0o444)
    before = tree(sandbox.home)
    assert "read-only" in sandbox.belay("init").stderr
    assert tree(sandbox.home) == before


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_the_mode_stays_and_the_backup_is_private(sandbox: Sandbox, file: Path, mode: int) -> None:
    file.chmod(mode)
    output = succeed(sandbox, "init")

    assert stat.S_IMODE(file.stat().st_mode) == mode
    [folder] = (sandbox.home / ".local/share/belay/backups").iterdir()
    [backup] = folder.rglob(file.name)
    assert str(folder) in output
    assert (backup.read_text(), stat.S_IMODE(backup.stat().st_mode)) == (PRETTY, 0o600)
    succeed(sandbox, "uninstall")
    assert backup.exists()


@pytest.mark.parametrize("dangling", [False, True])
def test_a_link_stays_a_link(sandbox: Sandbox, file: Path, dangling: bool) -> None:
    target = sandbox.home / "dot files/agent.json"
    if not dangling:
        sandbox.write(target, PRETTY)
    file.unlink()
    file.symlink_to("../dot files/agent.json")

    succeed(sandbox, "init")
    assert "PreToolUse" in load(target)["hooks"]
    succeed(sandbox, "uninstall")
    assert file.is_symlink()
    assert not target.parent.exists() if dangling else target.read_text() == PRETTY


def test_a_dry_run_shows_the_real_diff(sandbox: Sandbox, file: Path) -> None:
    before = tree(sandbox.home)
    shown = sandbox.belay_on_terminal("init", "--dry-run", answer="y").stdout
    assert tree(sandbox.home) == before

    start = shown.index(f"--- {file}")
    hunks = shown[start:].split("--- /dev/null")[0].split("Dry run")[0].split("\n", 2)[2]
    copy = sandbox.write("copy", PRETTY)
    applied = sandbox.run("git", "apply", input=f"--- a/copy\n+++ b/copy\n{hunks}")
    assert applied.returncode == 0, applied.stderr
    succeed(sandbox, "init")
    assert copy.read_text() == file.read_text()

    assert "\n-" in succeed(sandbox, "uninstall", "--dry-run")
    assert copy.read_text() == file.read_text()


def test_the_path_entry_is_stored_not_the_versioned_file(sandbox: Sandbox, file: Path) -> None:
    versioned = sandbox.root / "Cellar/1.0/belay"
    versioned.parent.mkdir(parents=True)
    shutil.copy(sandbox.bin / "belay", versioned)
    (sandbox.bin / "belay").unlink()
    sandbox.link("belay", versioned)

    assert sandbox.run(versioned, "init").returncode == 0
    assert f"{sandbox.bin}/belay hook" in file.read_text()
    assert "Cellar" not in file.read_text()


def test_a_moved_program_is_updated_in_place(sandbox: Sandbox, name: str, file: Path) -> None:
    old = sandbox.root / "it's żółć" / "belay-dev"
    old.parent.mkdir()
    shutil.copy(sandbox.bin / "belay", old)
    sandbox.run(old, "init")
    [handler] = load(file)["hooks"]["Stop"][0]["hooks"]
    assert shlex.split(handler["command"]) == [str(old), "hook", "--host", name]

    succeed(sandbox, "init")
    assert load(file)["hooks"]["SessionStart"] == [FOREIGN, our_group(sandbox, name)]
    succeed(sandbox, "uninstall")
    assert file.read_text() == PRETTY


def test_outdated_entries_become_one_current_one(sandbox: Sandbox, name: str, file: Path) -> None:
    old = {"type": "command", "command": '"/old place/belay" hook'}
    [foreign] = FOREIGN["hooks"]
    hooks = {
        "SessionStart": [old, FOREIGN],
        "UserPromptSubmit": [{"hooks": [old]}, FOREIGN, {"hooks": [old]}],
        "PreToolUse": [{"matcher": "Bash", "hooks": [foreign, old]}],
    }
    file.write_text(json.dumps({"hooks": hooks}))
    succeed(sandbox, "init")

    ours, hooks = our_group(sandbox, name), load(file)["hooks"]
    assert hooks["SessionStart"] == hooks["UserPromptSubmit"] == [ours, FOREIGN]
    assert hooks["PreToolUse"] == [{"matcher": "Bash", **FOREIGN}, ours]


def test_uninstall_keeps_what_came_later(sandbox: Sandbox, name: str, file: Path) -> None:
    succeed(sandbox, "init")
    content = load(file)
    content["hooks"]["PreToolUse"].append(FOREIGN)
    file.write_text(json.dumps(content))
    output = succeed(sandbox, "uninstall")

    hooks = {"Stop": [], "SessionStart": [FOREIGN], "PreToolUse": [FOREIGN]}
    assert load(file) == THEIRS | {"hooks": hooks}
    assert ("reviewed again" in output) == (name == "codex")


def test_a_change_between_two_inits_is_kept(sandbox: Sandbox) -> None:
    succeed(sandbox, "init", "--host", "claude")
    file = sandbox.home / FILES["claude"]
    file.write_text(json.dumps(load(file) | {"permissions": {}}))
    succeed(sandbox, "init", "--raise-compaction")
    succeed(sandbox, "uninstall")

    assert load(file) == {"permissions": {}}


def test_uninstall_needs_no_receipt(sandbox: Sandbox, file: Path) -> None:
    succeed(sandbox, "init")
    shutil.rmtree(sandbox.home / ".local")
    succeed(sandbox, "uninstall")

    assert load(file)["hooks"] == {"SessionStart": [FOREIGN]}
    assert not (sandbox.home / ".claude/commands/park.md").exists()


def test_moved_config_folders_are_honoured_and_remembered(sandbox: Sandbox) -> None:
    folders = {"CLAUDE_CONFIG_DIR": sandbox.home / "a b", "CODEX_HOME": sandbox.home / "c"}
    for folder in folders.values():
        folder.mkdir()
    succeed(sandbox, "init", env={variable: str(folder) for variable, folder in folders.items()})
    assert {path.name for path in sandbox.home.glob("[ac]*/*.json")} == {
        ".claude.json",
        "settings.json",
        "hooks.json",
    }
    assert not list(sandbox.home.glob(".c*"))

    succeed(sandbox, "uninstall")
    assert [list(folder.iterdir()) for folder in folders.values()] == [[], []]


def test_the_users_own_park_command_stays(sandbox: Sandbox, settings: Path) -> None:
    own = sandbox.write(settings.parent / "commands/park.md", "Park the car, then belay.\n")
    assert "Your own /park" in succeed(sandbox, "init")
    succeed(sandbox, "uninstall")
    assert own.read_text() == "Park the car, then belay.\n"


@pytest.mark.parametrize(("answer", "window"), [("", None), ("n", None), ("y", 800_000)])
def test_compaction_is_offered_with_its_cost(
    sandbox: Sandbox, settings: Path, answer: str, window: int | None
) -> None:
    assert "--raise-compaction" in succeed(sandbox, "init")
    assert "costs" in sandbox.belay_on_terminal("init", answer=answer).stdout
    assert load(settings).get("autoCompactWindow") == window
    succeed(sandbox, "uninstall")
    assert settings.read_text() == PRETTY


def test_a_window_that_the_user_chose_stays(sandbox: Sandbox, settings: Path) -> None:
    succeed(sandbox, "init", "--raise-compaction")
    settings.write_text(settings.read_text().replace("800000", "500000"))
    succeed(sandbox, "init", "--raise-compaction")
    succeed(sandbox, "uninstall")

    assert load(settings) == THEIRS | {"autoCompactWindow": 500_000}


def test_start_says_why_the_hooks_would_not_run(sandbox: Sandbox, name: str, file: Path) -> None:
    sandbox.link(name, Path(shutil.which("true") or ""))

    def warning() -> str:
        return sandbox.belay("start", "--host", name, "fix the crash").stderr

    assert "not wired" in warning()
    succeed(sandbox, "init")
    wired = file.read_text()
    assert ("hooks" in warning()) == ("until you review" in warning()) == (name == "codex")
    file.write_text(wired.replace('"PreCompact"', '"Other"'))
    assert "for PreCompact" in warning()
    file.write_text(wired.replace(str(sandbox.bin), "/gone"))
    assert "/gone/belay, which is gone" in warning()
    file.write_text(wired)
    sandbox.write(".claude/settings.local.json", '{"disableAllHooks": true}')
    sandbox.write(sandbox.home / ".codex/config.toml", "[features]\nhooks = false\n")
    assert {"claude": "disableAllHooks", "codex": "features.hooks"}[name] in warning()


def test_an_agent_cannot_uninstall(sandbox: Sandbox, settings: Path) -> None:
    succeed(sandbox, "init")
    wired = settings.read_text()
    refused = sandbox.belay("uninstall", env={"CLAUDECODE": "1"})

    assert refused.returncode == 1
    assert "agent's shell" in refused.stderr
    succeed(sandbox, "uninstall", "--dry-run", env={"CLAUDECODE": "1"})
    assert settings.read_text() == wired
