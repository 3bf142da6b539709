"""Which profile and host `belay start` picks for a task, and when it applies restrictions."""

import json
import random

import pytest

from rig import NOTE, HookSession, Json, Sandbox

# The starter config of version 1 pinned a host and its models.
PINNED_MODELS = {'"strongest"': '"opus"\nhost = "claude"', '"small"': '"haiku"\nhost = "claude"'}
EDITING_TASKS = [
    "address the review comments on PR 42",
    "add an audit log for deploys",
    "review the plan and get started",
    "review the diff, fixing anything obvious",
    "audit the CSS and dedupe it",
    "design a logo component in React",
    "describe the architecture in docs/architecture.md",
    "explain this function by adding docstrings",
    "summarize the architecture into ARCHITECTURE.md",
    "Implement the following plan:\n\n# Design\nReview the architecture of the cache.",
    "apply the feedback from the pull request",
    "carry out the plan in docs/plan.md",
    "review the diff and fix what you find",
    "Review the parser, then simplify it",
    "Explain the cache. After that, please add eviction. Also make it faster.",
    "audit log entries are duplicated",
    "Design tokens need a dark variant",
    "overview page shows the wrong total",
    "why is lint failing on main?",
    "the changelog generator drops the last entry",
    "question marks in URLs get escaped twice",
    "plan the migration and execute it",
    "can you review this branch?",
    "review the PR feedback",
    "I think the old design notes under the roadmap heading of that page belong in the bin",
]


@pytest.fixture(params=["starter", "pinned starter"])
def starter(request: pytest.FixtureRequest, sandbox: Sandbox) -> Sandbox:
    sandbox.belay("init", "--repo", "--host", "claude").check_returncode()
    if request.param == "pinned starter":
        config = sandbox.read(".belay.toml")
        for tier, pinned in PINNED_MODELS.items():
            config = config.replace(f"\nmodel = {tier}", f"\nmodel = {pinned}")
        sandbox.write(".belay.toml", config)
    sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    return sandbox


def plan_launch(sandbox: Sandbox, *words: str, command: str = "start") -> Json:
    result = sandbox.belay(command, "--dry-run", "--json", *words)
    assert result.returncode == 0, result.stderr
    launch: Json = json.loads(result.stdout)
    flags = launch["argv"][: launch["argv"].index("--")]
    restrictions = {"plan", "read-only", "haiku", "gpt-6-luna"}.intersection(flags)
    return launch | {"restrictions": restrictions, "stderr": result.stderr}


def install_stub(sandbox: Sandbox, name: str, script: str = 'echo "$0" "$@"') -> None:
    sandbox.write(sandbox.bin / name, f"#!/bin/sh\n{script}\n").chmod(0o755)


def test_an_editing_task_starts_without_restrictions(starter: Sandbox) -> None:
    assert [task for task in EDITING_TASKS if plan_launch(starter, task)["restrictions"]] == []


@pytest.mark.parametrize(
    ("task", "profile", "restriction"),
    [
        ("review the changes on this branch", "review", "plan"),
        ("Please review PR 17", "review", "plan"),
        ("review src/auth.py", "review", "plan"),
        ("review the bug fix", "review", "plan"),
        ("audit our use of eval", "review", "plan"),
        ("Can you review the diff? Do not change anything.", "review", "plan"),
        ("plan how to add offline support", "plan", "plan"),
        ("describe the architecture", "plan", "plan"),
        ("explain how the scheduler is started", "ask", "haiku"),
        ("Explain this module and give me an overview", "ask", "haiku"),
        ("rename getUser to fetchUser", "chore", "haiku"),
    ],
)
def test_a_clear_request_gets_the_whole_profile(
    starter: Sandbox, task: str, profile: str, restriction: str
) -> None:
    launch = plan_launch(starter, task)
    assert (launch["profile"], launch["restrictions"]) == (profile, {restriction})


def test_a_request_for_a_change_lifts_the_restrictions_of_any_task(starter: Sandbox) -> None:
    generator = random.Random(1)
    for _ in range(20):
        parts = (
            ["review the diff", "explain this module", "plan the release", "audit the API"],
            [" and ", ", then ", ". ", "; also ", "\n- ", ". Could you "],
            ["fix", "update", "remove", "rewrite", "implement", "refactor"],
            [" it", " the weak parts", " `parse()`"],
        )
        task = "".join(map(generator.choice, parts))
        assert not plan_launch(starter, task)["restrictions"], task


@pytest.mark.parametrize(
    ("task", "profile"),
    [("could you review my last commit?", "review"), ("explain the crash in the parser", "ask")],
)
def test_a_tentative_request_gets_the_purpose_alone(
    starter: Sandbox, task: str, profile: str
) -> None:
    launch = plan_launch(starter, task)
    assert (launch["profile"], launch["restrictions"]) == (profile, set())
    assert f"`--profile {profile}`" in launch["stderr"]
    assert plan_launch(starter, "--profile", profile, task)["restrictions"]


def test_a_tentative_profile_only_warns_and_resumes_without_restrictions(starter: Sandbox) -> None:
    task = "could you review my last commit?"
    session = HookSession(starter, "claude", plan_launch(starter, task)["env"])
    session.start()
    session.prompt(task)
    answer = session.prompt("Now triage the backlog for the next sprint")
    assert not answer.blocked
    assert "topic: tracker" in answer.to_user

    session.prompt("handoff:")
    assert "the handoff is written" in session.stop(NOTE).to_user
    launch = plan_launch(starter, command="resume")
    assert (launch["profile"], launch["restrictions"]) == ("review", set())


def test_a_plain_session_infers_a_restrictive_profile_only_from_a_request(starter: Sandbox) -> None:
    session = HookSession(starter, "claude")
    assert session.prompt("Carry out the plan for the new architecture and update the docs").silent
    assert '"ask"' in session.prompt("Explain this module and give me an overview").to_user
    assert not session.prompt("OK now fix the bug in it").blocked


def test_only_a_request_for_a_read_only_profile_is_drift(starter: Sandbox) -> None:
    session = HookSession(starter, "claude", {"BELAY_PROFILE": "fix"})
    assert session.prompt("Update the roadmap and the design notes with this result").silent
    assert session.prompt("Let's brainstorm a roadmap for next year").blocked


def test_a_rejected_profile_is_named(starter: Sandbox) -> None:
    assert "`--profile review`" in plan_launch(starter, "address the review comments")["stderr"]


@pytest.mark.parametrize("host", ["claude", "codex"])
@pytest.mark.parametrize("loop", [["--until", "false"], ["loop:"]])
def test_a_loop_refuses_a_read_only_profile(starter: Sandbox, host: str, loop: list[str]) -> None:
    words = ["--host", host, *loop, "review the diff"]
    refused = starter.belay("start", "--dry-run", "--profile", "review", *words)

    assert (refused.returncode, refused.stdout) == (1, "")
    assert "read-only" in refused.stderr
    assert plan_launch(starter, *words)["profile"] is None
    mode = {"claude": "--permission-mode=acceptEdits", "codex": "--sandbox=workspace-write"}[host]
    assert not plan_launch(starter, "--profile", "review", mode, *words)["restrictions"]


def test_a_task_without_a_match_starts_with_no_menu(starter: Sandbox) -> None:
    install_stub(starter, "claude")
    shown = starter.belay_on_terminal("start", "zzz", answer="1").stdout

    assert "Which" not in shown
    assert shown.endswith("claude -- zzz\n")


def test_a_teammate_with_only_codex_starts_codex(starter: Sandbox) -> None:
    install_stub(starter, "codex")
    started = starter.belay("start", "fix the crash")

    assert started.stdout.startswith(f"{starter.bin}/codex --no-daemon")
    assert "opus" not in started.stdout
    assert starter.belay("start", "--host", "claude", "fix the crash").returncode == 1


def test_the_starter_uses_the_host_that_is_set_up_and_its_models(sandbox: Sandbox) -> None:
    install_stub(sandbox, "claude")
    install_stub(sandbox, "codex")
    sandbox.belay("init", "--host", "codex").check_returncode()
    sandbox.belay("init", "--repo").check_returncode()
    sandbox.user_config(f'allow = ["{sandbox.repo}"]')

    argv = plan_launch(sandbox, "fix the crash")["argv"]
    assert argv[:4] == ["codex", "--no-daemon", "-m", "gpt-6.3-astra"]
    assert plan_launch(sandbox, "explain the cache")["restrictions"] == {"gpt-6-luna"}


@pytest.mark.parametrize("host", ["claude", "codex"])
@pytest.mark.parametrize("shim", ['exec belay start "$@"', "belay start; exit $?"])
def test_a_shim_that_calls_belay_ends_in_an_error(sandbox: Sandbox, host: str, shim: str) -> None:
    # The counter ends the recursion if belay does not.
    limit = 'export DEPTH=$((DEPTH + 1)); [ "$DEPTH" -lt 9 ] || exit 9'
    install_stub(sandbox, host, f"{limit}\n{shim}")
    result = sandbox.belay("start", "hello")

    assert result.returncode == 1
    assert f"recursion: {sandbox.bin / host}" in result.stderr
    assert f"BELAY_{host.upper()}" in result.stderr


def test_a_shim_that_names_the_real_host_and_nested_sessions_work(sandbox: Sandbox) -> None:
    install_stub(sandbox, "claude", f'BELAY_CLAUDE={sandbox.bin}/real exec belay start "$@"')
    install_stub(
        sandbox,
        "real",
        'export CLAUDE_CODE_SESSION_ID="s$CLAUDE_CODE_SESSION_ID"\n'
        '[ "$CLAUDE_CODE_SESSION_ID" = ssss ] && echo innermost || exec belay start hello',
    )
    assert sandbox.belay("start", "hello").stdout == "innermost\n"
