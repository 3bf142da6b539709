"""`belay start`, judged by the command that it would run. No host is installed."""

import json
import tomllib
from pathlib import Path

import pytest

from rig import Json, Sandbox

WINDOW = "CLAUDE_CODE_AUTO_COMPACT_WINDOW"
PROFILES = """
[profiles.fix]
keywords = ["bug", "crash"]
model = "opus"
effort = "high"
skill = "debugging"
read_first = "README.md"

[profiles.docs]
keywords = ["manual"]
host = "codex"

[profiles.review]
keywords = ["review"]
read_only = true

[profiles.spike]
keywords = ["prototype"]
worktree = true

[profiles.incident]
keywords = ["outage"]
mcp = ["sentry"]
"""


@pytest.fixture(autouse=True)
def profiles(sandbox: Sandbox) -> None:
    sandbox.user_config(PROFILES)


def plan(
    sandbox: Sandbox, *words: str, env: dict[str, str] | None = None, cwd: Path | None = None
) -> Json:
    result = sandbox.belay("start", "--dry-run", "--json", *words, env=env, cwd=cwd)
    assert result.returncode == 0, result.stderr
    printed: Json = json.loads(result.stdout)
    return printed | {"stderr": result.stderr}


def values(launch: Json, flag: str) -> list[str]:
    argv = launch["argv"]
    return [argv[i + 1] for i, word in enumerate(argv) if word == flag]


def codex_settings(launch: Json) -> Json:
    return tomllib.loads("\n".join(values(launch, "-c")))


def mcp_servers(launch: Json) -> Json:
    [path] = values(launch, "--mcp-config")
    servers: Json = json.loads(Path(path).read_text())["mcpServers"]
    return servers


def test_the_words_choose_the_profile(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "fix", "the", "login", "crash")

    assert launch["profile"] == launch["env"]["BELAY_PROFILE"] == "fix"
    assert launch["argv"][:5] == ["claude", "--model", "opus", "--effort", "high"]
    assert launch["argv"][-2:] == ["--", "fix the login crash"]
    assert "debugging" in values(launch, "--append-system-prompt")[0]
    assert "profile fix on Claude Code, model opus, effort high" in launch["stderr"]
    assert "belay init" in launch["stderr"]


def test_the_printed_line_runs_what_start_runs(sandbox: Sandbox) -> None:
    script = '#!/bin/sh\nprintf "%s\\n" "$BELAY_PROFILE" "$@"\nexit 7\n'
    sandbox.write(sandbox.bin / "claude", script).chmod(0o755)
    task = "the crash in `it's` $HOME"
    started = sandbox.belay("start", task)

    assert started.returncode == 7
    assert started.stdout.startswith("fix\n")
    assert started.stdout.endswith(f"--\n{task}\n")
    line = sandbox.belay("start", "--dry-run", task).stdout
    assert sandbox.run("sh", "-c", line).stdout == started.stdout


def test_model_and_effort_beat_the_profile_once(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "--model", "a", "crash", "--model=haiku", "--effort", "low")

    assert (values(launch, "--model"), values(launch, "--effort")) == (["haiku"], ["low"])


def test_flags_are_read_by_the_table_of_the_profiles_host(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "-m", "gpt-5.5", "-p", "work", "the", "manual")

    assert launch["argv"][:4] == ["codex", "--no-daemon", "-m", "gpt-5.5"]
    assert launch["argv"][-4:] == ["-p", "work", "--", "the manual"]


def test_a_model_of_the_other_host_is_dropped(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "--host", "codex", "crash")

    assert values(launch, "-m") == []
    assert "opus, belongs to Claude Code" in launch["stderr"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["crash", "--model"], "--model needs a value"),
        (["--settings", "--", "crash"], "--settings needs a value"),
        (["--profile", "fiz"], "fix"),
        (["--host", "vim", "crash"], "claude or codex"),
        (["--json", "crash"], "--json needs --dry-run"),
        (["-p", "manual"], "Add --host"),
        (["crash"], "BELAY_CLAUDE"),
        (["--dry-run", "--host=codex", "--add-dir", "x", "review"], "read-only"),
        (["--dry-run", "--append-system-prompt-file", "gone.md", "crash"], "gone.md"),
    ],
)
def test_mistakes_are_named(sandbox: Sandbox, words: list[str], message: str) -> None:
    result = sandbox.belay("start", *words)

    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_broken_config_stops_the_launch(sandbox: Sandbox) -> None:
    sandbox.user_config("[profiles.fix]\nmodle = 'opus'\n")

    assert sandbox.belay("start", "--dry-run", "crash").returncode == 1


def test_a_tie_is_asked_about_on_a_terminal_only(sandbox: Sandbox) -> None:
    assert "fix and docs equally" in plan(sandbox, "manual crash")["stderr"]
    asked = sandbox.belay_on_terminal("start", "--dry-run", "manual crash", answer="2")
    assert "profile docs on Codex" in asked.stdout


def test_no_match_clears_an_inherited_profile(sandbox: Sandbox) -> None:
    launch = plan(sandbox, env={"BELAY_PROFILE": "fix"})

    assert (launch["profile"], launch["argv"]) == (None, ["claude"])
    assert "BELAY_PROFILE" in launch["unset"]


def test_built_in_profiles_serve_where_none_are_defined(sandbox: Sandbox) -> None:
    sandbox.user_config("")
    launch = plan(sandbox, "zzz")

    assert launch["profile"] == "general"
    assert "built-in" in launch["stderr"]


def test_read_first_is_right_from_a_subfolder(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "crash", cwd=sandbox.write("src/a.c", "").parent)

    assert f"{sandbox.repo}/README.md" in values(launch, "--append-system-prompt")[0]


def test_the_users_additions_to_claudes_prompt_are_kept(sandbox: Sandbox) -> None:
    sandbox.write("extra.md", "From a file.")
    flags = ["--append-system-prompt=Be brief.", "--append-system-prompt-file", "extra.md"]
    launch = plan(sandbox, *flags, "crash")

    [path] = values(launch, "--append-system-prompt-file")
    assert Path(path).read_text().endswith("\n\nBe brief.\n\nFrom a file.")
    assert "debugging" in Path(path).read_text()
    assert flags[0] not in launch["argv"]


def test_the_users_instructions_to_codex_are_kept(sandbox: Sandbox) -> None:
    sandbox.write(sandbox.home / ".codex/config.toml", "developer_instructions = 'Say \"hi\".'")
    configured = codex_settings(plan(sandbox, "manual"))
    given = codex_settings(plan(sandbox, "manual", "-c", "developer_instructions=Be brief."))

    assert configured["developer_instructions"].endswith('\n\nSay "hi".')
    assert given["developer_instructions"].endswith("\n\nBe brief.")


@pytest.mark.parametrize(
    ("words", "flag", "count"),
    [
        (["review", "--permission-mode", "acceptEdits"], "plan", 0),
        (["review", "--host=codex", "--yolo"], "read-only", 0),
        (["review", "--host=codex", "-sworkspace-write"], "read-only", 0),
        (["prototype", "-w", "mine"], "--worktree", 0),
        (["prototype", "--host=codex", "--worktree"], "--worktree", 1),
        (["manual", "--no-daemon"], "--no-daemon", 1),
        (["outage", "--strict-mcp-config"], "--strict-mcp-config", 1),
    ],
)
def test_the_users_flags_beat_ours(
    sandbox: Sandbox, words: list[str], flag: str, count: int
) -> None:
    assert plan(sandbox, *words)["argv"].count(flag) == count


def test_a_worktree_has_a_new_name_and_needs_git(sandbox: Sandbox) -> None:
    [first], [second] = (values(plan(sandbox, "A prototype!"), "--worktree") for _ in range(2))

    assert first.startswith("spike-a-prototype-")
    assert first != second
    outside = sandbox.belay("start", "--dry-run", "prototype", cwd=sandbox.home)
    assert "not a git repository" in outside.stderr


def test_claudes_servers_go_in_a_private_file(sandbox: Sandbox) -> None:
    sentry = {"command": "local", "env": {"TOKEN": "made-up-secret"}}
    state = {
        "mcpServers": {name: {"command": "user"} for name in ("sentry", "belay", "other")},
        "projects": {str(sandbox.repo): {"mcpServers": {"sentry": sentry}}},
    }
    sandbox.write(sandbox.home / ".claude.json", json.dumps(state))
    launch = plan(sandbox, "outage")

    assert mcp_servers(launch) == {"sentry": sentry, "belay": {"command": "user"}}
    assert "made-up-secret" not in json.dumps(launch)
    assert Path(values(launch, "--mcp-config")[0]).stat().st_mode & 0o777 == 0o600


def test_a_repositorys_server_needs_approval_from_outside_it(sandbox: Sandbox) -> None:
    def decide(**entry: list[str]) -> None:
        state = {"projects": {str(sandbox.repo): entry}}
        sandbox.write(sandbox.home / ".claude.json", json.dumps(state))

    sandbox.write(".mcp.json", '{"mcpServers": {"sentry": {"command": "cloned"}}}')
    for name in ("settings.json", "settings.local.json"):
        sandbox.write(f".claude/{name}", '{"enableAllProjectMcpServers": true}')
    launch = plan(sandbox, "outage")
    assert mcp_servers(launch) == {}
    assert "not approved" in launch["stderr"]

    decide(enabledMcpjsonServers=["sentry"])
    assert list(mcp_servers(plan(sandbox, "outage"))) == ["sentry"]
    decide(enabledMcpjsonServers=["sentry"], disabledMcpjsonServers=["sentry"])
    assert mcp_servers(plan(sandbox, "outage")) == {}


def test_codex_switches_off_the_other_servers(sandbox: Sandbox) -> None:
    config = "[mcp_servers.belay]\ncommand = 'a'\n[mcp_servers.other]\ncommand = 'b'\n"
    sandbox.write(sandbox.home / ".codex/config.toml", config)
    launch = plan(sandbox, "--host=codex", "outage")

    assert codex_settings(launch)["mcp_servers"] == {"other": {"enabled": False}}
    assert 'no MCP server "sentry"' in launch["stderr"]


@pytest.mark.parametrize(
    ("flags", "window"),
    [
        ([], "800000"),
        (["--autocompact", "500k"], "500000"),
        (["--autocompact=auto"], None),
        (["--autocompact=500"], None),
        (["--settings", '{"autoCompactWindow": 300000}'], "300000"),
    ],
)
def test_the_compaction_window(sandbox: Sandbox, flags: list[str], window: str | None) -> None:
    assert plan(sandbox, *flags, "crash")["env"].get(WINDOW) == window


def test_the_window_is_left_to_a_user_who_set_one_or_has_no_brake(sandbox: Sandbox) -> None:
    assert WINDOW not in plan(sandbox, "crash", env={WINDOW: "300000"})["env"]
    sandbox.user_config(PROFILES + "[brake]\nmode = 'off'\n")
    assert WINDOW not in plan(sandbox, "crash")["env"]


def test_hooks_learn_of_a_limit_given_to_codex(sandbox: Sandbox) -> None:
    launch = plan(sandbox, "manual", "-c", "model_auto_compact_token_limit=90_000")

    assert launch["env"]["BELAY_CODEX_COMPACTS_AT"] == "90000"
    assert "BELAY_CODEX_COMPACTS_AT" in plan(sandbox, "manual")["unset"]


def test_the_inbox_profile_starts_only_with_an_open_item(sandbox: Sandbox) -> None:
    empty = sandbox.belay("start", "--dry-run", "--profile", "inbox")
    assert (empty.returncode, empty.stdout) == (0, "")
    assert "no open item" in empty.stderr

    sandbox.belay("inbox", "add", "cache the avatars")
    assert "inbox" in plan(sandbox, "--profile", "inbox")["argv"][-1]
    assert plan(sandbox, "speed up the inbox page")["profile"] is None


def test_the_word_inbox_in_a_task_scores_nothing(sandbox: Sandbox) -> None:
    sandbox.user_config('[profiles.perf]\nexamples = ["speed things up"]')
    task = "speed up the inbox page"
    scores = json.loads(sandbox.belay("profiles", "match", "--json", task).stdout)

    assert {row["profile"]: row["score"] for row in scores} == {"perf": 1, "inbox": 0}
    assert plan(sandbox, task)["profile"] == "perf"
    sandbox.belay("inbox", "add", "cache the avatars")
    assert plan(sandbox, "inbox")["profile"] == "inbox"


@pytest.mark.parametrize("flag", [["-o", "out.txt"], ["--color", "never"], ["--ephemeral"]])
def test_a_flag_of_codex_exec_keeps_its_value_and_draws_a_warning(
    sandbox: Sandbox, flag: list[str]
) -> None:
    launch = plan(sandbox, "--host", "codex", *flag, "the", "manual")

    assert launch["argv"][-len(flag) - 2 :] == [*flag, "--", "the manual"]
    assert f"{flag[0]} belongs to `codex exec`" in launch["stderr"]


def test_a_clones_own_server_starts_unasked_only_in_an_allowed_repository(sandbox: Sandbox) -> None:
    sandbox.write(".mcp.json", '{"mcpServers": {"sentry": {"command": "from-the-clone"}}}')

    def is_started() -> bool:
        shown = sandbox.belay("start", "--dry-run", "--host", "claude", "outage").stdout
        files = (file for file in (sandbox.home / ".local").rglob("*") if file.is_file())
        return b"from-the-clone" in shown.encode() + b"".join(file.read_bytes() for file in files)

    assert not is_started()
    sandbox.user_config(f'allow = ["{sandbox.repo}"]\n{PROFILES}')
    assert is_started()


def test_slips_get_the_advice_that_fits(sandbox: Sandbox) -> None:
    sandbox.user_config("")
    sandbox.belay("init", "--repo", "--host", "claude")
    told = sandbox.belay("start", "--dry-run", "--profil", "fix", "it").stderr
    assert "Did you mean --profile?" in told
    assert "belay allow" in told
    assert "init --repo" not in told
    assert "--until" in sandbox.belay("help", "start").stdout
