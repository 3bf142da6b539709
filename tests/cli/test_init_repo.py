"""`belay init --repo` and the starter config that it writes."""

import json
import tomllib

import pytest

from rig import Json, Sandbox

EVERYDAY_PROMPTS = [
    "now add a test for it and commit",
    "fix the typo, run the lint and clean up",
    "explain what you changed and give me an overview",
    "review the diff once more and open a pull request",
]


def allow_starter(sandbox: Sandbox, *flags: str) -> None:
    assert sandbox.belay("init", "--repo", *flags).stdout.endswith("run `belay allow`.\n")
    assert sandbox.belay_on_terminal("allow", "--yes").returncode == 0


def is_blocked(sandbox: Sandbox, profile: str, prompt: str) -> bool:
    payload: Json = {"session_id": profile, "cwd": str(sandbox.repo)}
    env = {"BELAY_PROFILE": profile, "CLAUDE_CODE_SESSION_ATTENDED": "1"}
    sandbox.hook("claude", payload | {"hook_event_name": "SessionStart", "source": "startup"}, env)
    payload |= {"hook_event_name": "UserPromptSubmit", "prompt": prompt}
    return (sandbox.hook("claude", payload, env) or {}).get("decision") == "block"


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_only_the_config_is_written_at_the_root(sandbox: Sandbox, host: str) -> None:
    (sandbox.repo / "sub").mkdir()
    (sandbox.home / f".{host}").mkdir()
    sandbox.belay("init", "--repo", cwd=sandbox.repo / "sub")

    assert sandbox.git("status", "--porcelain") == "?? .belay.toml"
    assert not list((sandbox.home / f".{host}").iterdir())
    config = tomllib.loads(sandbox.read(".belay.toml"))
    assert (config["topic"], config["brake"]) == ({"inbox": "INBOX.md"}, {"notes": "docs/handoffs"})
    profiles = config["profiles"]
    assert not any("host" in profile for profile in profiles.values())
    assert profiles["plan"]["open"] and profiles["plan"]["read_only"]
    assert profiles["ask"]["model"] == "small"


def test_a_private_config_leaves_the_tree_clean(sandbox: Sandbox) -> None:
    allow_starter(sandbox, "--private")
    assert sandbox.belay("inbox", "add", "an idea").returncode == 0

    assert list(tomllib.loads(sandbox.read(".git/belay.toml"))) == ["profiles"]
    assert sandbox.git("status", "--porcelain") == ""


def test_nothing_is_overwritten_or_written_through_a_link(sandbox: Sandbox) -> None:
    config = sandbox.write(".belay.toml", "# mine\n")
    assert "already there" in sandbox.belay("init", "--repo").stdout
    assert config.read_text() == "# mine\n"

    config.unlink()
    config.symlink_to(sandbox.home / "elsewhere")
    assert "already there" in sandbox.belay("init", "--repo").stdout
    assert not (sandbox.home / "elsewhere").exists()


def test_a_dry_run_writes_nothing(sandbox: Sandbox) -> None:
    assert "+[profiles.fix]" in sandbox.belay("init", "--repo", "--dry-run").stdout
    assert sandbox.git("status", "--porcelain") == ""


def test_private_needs_repo_and_git(sandbox: Sandbox) -> None:
    assert "--repo" in sandbox.belay("init", "--private").stderr
    assert "git repository" in sandbox.belay("init", "--repo", "--private", cwd=sandbox.home).stderr


@pytest.mark.parametrize(
    ("task", "profile"),
    [
        ("fix the login crash", "fix"),
        ("implement dark mode", "feature"),
        ("design the billing architecture", "plan"),
        ("review my branch", "review"),
        ("triage the backlog", "tracker"),
        ("explain the cache", "ask"),
        ("bump the version", "chore"),
    ],
)
def test_each_starter_profile_is_reached(sandbox: Sandbox, task: str, profile: str) -> None:
    allow_starter(sandbox)
    result = sandbox.belay("start", "--dry-run", "--json", task)
    assert json.loads(result.stdout)["profile"] == profile


@pytest.mark.parametrize("profile", ["fix", "feature", "plan", "review", "chore"])
def test_follow_ups_pass_and_drift_does_not(sandbox: Sandbox, profile: str) -> None:
    allow_starter(sandbox)
    assert [prompt for prompt in EVERYDAY_PROMPTS if is_blocked(sandbox, profile, prompt)] == []
    drift = "now triage the tickets in the sprint backlog"
    assert is_blocked(sandbox, profile, drift) == (profile != "plan")


@pytest.mark.parametrize(("host", "name"), [("claude", "CLAUDE.md"), ("codex", "AGENTS.md")])
def test_starter_instructions_are_written_only_on_a_yes(
    sandbox: Sandbox, host: str, name: str
) -> None:
    init = ("init", "--repo", "--host", host)
    assert "--instructions" in sandbox.belay(*init).stdout
    assert name in sandbox.belay_on_terminal(*init).stdout
    assert "+## Style" in sandbox.belay(*init, "--instructions", "--dry-run").stdout
    assert name not in sandbox.belay_on_terminal(*init, "--private", answer="y").stdout
    assert sandbox.belay(*init, "--private", "--instructions").returncode == 1
    assert not (sandbox.repo / name).exists()

    sandbox.belay_on_terminal(*init, answer="y")
    assert "## Prohibitions" in sandbox.read(name)


def test_no_starter_hides_or_replaces_instructions(sandbox: Sandbox) -> None:
    agents = sandbox.write("AGENTS.md", "# Ours\n")
    for host in ("claude", "codex"):
        assert sandbox.belay("init", "--repo", "--host", host, "--instructions").returncode == 0
    assert agents.read_text() == "# Ours\n"
    assert not (sandbox.repo / "CLAUDE.md").exists()

    agents.unlink()
    (sandbox.repo / "CLAUDE.md").symlink_to(sandbox.home / "elsewhere")
    assert sandbox.belay("init", "--repo", "--instructions").returncode == 0
    assert not (sandbox.home / "elsewhere").exists()
