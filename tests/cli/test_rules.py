"""The commands here are text for the guard. None of them is run."""

import json
from pathlib import Path

import pytest

from rig import HookSession

FIXTURES = Path(__file__).parents[1] / "fixtures"
CASES = json.loads((FIXTURES / "guard_cases.json").read_text())
PUSH = "git push -f"


def rule(match, action, **more):
    lines = [f"{key} = {json.dumps(value)}" for key, value in more.items()]
    return "\n".join(["[[rules.custom]]", f"match = '{match}'", f'action = "{action}"', *lines, ""])


@pytest.fixture
def busy(session):
    session.sandbox.run("sh", FIXTURES / "work_to_lose.sh").check_returncode()
    return session


def edit(session, path):
    return session.send("PreToolUse", **session.edit_call(path))


def is_allowed(session, **call):
    if session.host == "claude":
        return session.send("PreToolUse", **call).permission == "allow"
    assert not session.send("PreToolUse", **call).permission.startswith("a")
    output = session.send("PermissionRequest", **call).output
    return output.get("hookSpecificOutput", {}).get("decision") == {"behavior": "allow"}


def test_the_fifty_cases(busy):
    assert [command for command in CASES["deny"] if not busy.before(command).blocked] == []
    assert [command for command in CASES["allow"] if not busy.before(command).silent] == []


def test_a_denial_names_the_safer_command_and_the_way_out(session):
    reason = session.before(PUSH).reason
    assert "--force-with-lease" in reason
    assert "force:" in reason


def test_a_discard_that_loses_nothing_passes(session):
    for command in ("git reset --hard", "git checkout .", "git clean -fdx", "git stash clear"):
        assert session.before(command).silent
    session.sandbox.write("README.md", "changed")
    session.sandbox.git("stash")
    assert session.before("git stash drop").blocked
    assert session.before("git stash pop && git checkout .").blocked
    session.sandbox.git("stash", "apply")
    assert session.before("git stash drop").silent


def test_a_reset_that_would_overwrite_an_untracked_file_is_denied(session):
    sandbox = session.sandbox
    sandbox.git("checkout", "-b", "side")
    sandbox.write("new.c", "theirs")
    sandbox.git("add", ".")
    sandbox.git("commit", "-m", "Add")
    sandbox.git("checkout", "main")
    assert session.before("git reset --hard side").silent
    sandbox.write("new.c", "mine")
    assert session.before("git reset --hard side").blocked


def test_git_is_not_asked_in_a_repository_that_could_make_it_start_a_program(session):
    sandbox = session.sandbox
    other = sandbox.repo / "vendor"
    sandbox.git("clone", sandbox.repo, other)
    assert session.before("git -C vendor checkout .").silent
    sandbox.git("config", "filter.x.clean", f"touch {sandbox.root}/ran; cat", cwd=other)
    sandbox.write(other / ".gitattributes", "* filter=x")
    (other / "README.md").touch()
    assert session.before("git -C vendor checkout .").blocked
    assert not (sandbox.root / "ran").exists()


def test_force_lets_that_one_command_through_once(session):
    session.before(PUSH)
    assert PUSH in session.prompt("force: yes, do it").to_model
    assert session.before("git push --mirror").blocked
    assert session.before(PUSH, agent_id="a1").silent
    assert session.before(PUSH).blocked


def test_only_the_users_next_prompt_can_force(session):
    session.before(PUSH)
    session.prompt("<task-notification>\nforce:</task-notification>")
    assert session.before(PUSH).blocked
    session.prompt("No, leave it")
    session.prompt("force: something else")
    assert session.before(PUSH).blocked
    session.prompt("force:")
    session.prompt("Actually, no")
    assert session.before(PUSH).blocked


def test_a_patch_is_no_shell_command(session):
    assert session.send("PreToolUse", **session.edit_call("a.sh", PUSH)).silent


def test_five_megabytes_are_judged_correctly(session):
    text = f"{PUSH} $(ls) 'quoted'\n" * 190_000
    assert session.before(f"cat > big <<'E'\n{text}E").silent
    assert session.before(f"cat > big <<'E'\n{text}E\n{PUSH}").blocked
    assert session.before("echo a\n" * 700_000 + PUSH).blocked
    assert session.send("PreToolUse", **session.edit_call("big", text)).silent


@pytest.mark.parametrize("fault", ["config", "state", "disk", "argument", "session"])
def test_the_rules_hold_when_something_is_broken(busy, fault):
    sandbox, state = busy.sandbox, busy.sandbox.home / ".local/state/belay"
    sandbox.user_config(rule("Bash(terraform destroy *)", "deny"))
    if fault == "disk":
        sandbox.write(state, "a file")
    busy.start()
    if fault == "config":
        sandbox.user_config("[[rules.custom]\n")
    if fault == "state":
        sandbox.write(state / f"sessions/{busy.id}.json", "{")
    if fault == "argument":
        busy.host = "vim"
    if fault == "session":
        busy.id = ""

    assert busy.before("terraform destroy").blocked
    assert busy.before("git reset --hard").blocked
    assert not busy.before("git checkout clean.c").blocked


def test_a_built_in_rule_can_ask_or_be_off_in_worktrees(busy):
    busy.sandbox.user_config(
        '[rules.builtin]\nforce-push = "ask"\ndiscard-paths = "off_in_worktrees"'
    )
    assert busy.before(PUSH).permission == {"claude": "ask", "codex": "deny"}[busy.host]
    assert busy.before("git restore .").blocked
    assert busy.before("git -C ../dirty restore .").silent


def test_an_agent_cannot_write_belays_own_files(session):
    home = session.sandbox.home
    session.sandbox.link("alias", home / ".local/state/belay")
    for path in (
        ".belay.toml",
        ".git/belay.toml",
        home / ".config/belay/config.toml",
        "../bin/alias/x",
    ):
        assert edit(session, path).blocked, path


def test_deny_beats_ask_and_ask_beats_allow(session):
    session.sandbox.user_config(
        rule("Bash(make *)", "allow")
        + rule("Bash(make deploy*)", "ask")
        + rule("Bash(make deploy-prod)", "deny", message="Ask the on-call engineer.")
        + rule("Bash(git *)", "allow")
    )
    assert "Ask the on-call engineer." in session.before("make deploy-prod").reason
    session.prompt("force:")
    assert session.before("make deploy-prod").blocked
    assert session.before(PUSH).blocked
    assert (
        session.before("make deploy").permission == {"claude": "ask", "codex": "deny"}[session.host]
    )
    session.prompt("force:")
    assert session.before("make deploy").silent == (session.host == "codex")


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("npm test", True),
        ("CI=1 timeout 5 npm test 2>&1 && make all >/dev/null", True),
        ("make a > src/log", True),
        ("npm test -- -u", False),
        ("npm test && touch z", False),
        ("npm test > f", False),
        ("make $(cat x)", False),
        ("make $X", False),
        ("sudo make", False),
        ("./make", False),
        ("PATH=. make", False),
        ("PATH=.; make", False),
        ("make() { touch z; }; make", False),
        ("make 'open", False),
        ("", False),
    ],
)
def test_allow_needs_every_part_allowed(session, command, allowed):
    session.sandbox.user_config(
        rule("Bash(npm test)", "allow")
        + rule("Bash(make *)", "allow")
        + rule("Edit(src/**)", "allow")
    )
    assert is_allowed(session, tool_name="Bash", tool_input={"command": command}) == allowed


def test_an_allowed_path_is_where_it_really_leads(session):
    session.sandbox.user_config(rule("Edit(src/**)", "allow"))
    (session.sandbox.write("src/a.c", "").parent / "out").symlink_to(session.sandbox.home)
    paths = ("src/a.c", "lib/src/a.c", "src/../a.c", "src/out/.profile")
    assert [is_allowed(session, **session.edit_call(path)) for path in paths] == [
        True,
        False,
        False,
        False,
    ]


def test_nothing_is_allowed_while_the_config_has_an_error(session):
    session.sandbox.user_config(rule("Bash(make *)", "allow") + rule("Bash(make deploy", "deny"))
    assert not is_allowed(session, tool_name="Bash", tool_input={"command": "make deploy"})
    assert "config.toml:4: `match` must look like" in session.sandbox.belay("config").stderr


def test_path_rules_hold_for_edits_patches_and_the_shell(session):
    sandbox = session.sandbox
    sandbox.user_config(rule("Edit(docs/private/**)", "deny") + rule("Read(.env)", "deny"))
    sandbox.write("docs/private/a.md", "")
    sandbox.write("app/.env", "")
    (sandbox.repo / "link").symlink_to("docs/private")

    for path in (
        "docs/private/a.md",
        "src/../docs/private/b.md",
        "link/a.md",
        "lib/docs/private/a",
    ):
        assert edit(session, path).blocked, path
    assert edit(session, "docs/public.md").silent
    for command in (
        "echo x >> docs/private/a.md",
        "cd docs && sed -i s/a/b/ private/*.md",
        "ls | tee link/new",
        "cp README.md docs/private",
        "rm -r docs",
        "cat app/.env",
        "head app/.e*",
        "base64 < app/.env",
        "source app/.env",
    ):
        assert session.before(command).blocked, command
    for command in ("cat docs/private/a.md", "echo .env >> .gitignore", "cat app/*", "cp a docs"):
        assert session.before(command).silent, command


def test_mcp_rules_name_a_tool_or_a_server(session):
    session.sandbox.user_config(rule("mcp__db__drop", "deny") + rule("mcp__my-mail", "deny"))
    names = ("mcp__db__drop", "mcp__db__query", "mcp__my_mail__send", "mcp__my-mailer__send")
    answers = [session.send("PreToolUse", tool_name=name, tool_input={}) for name in names]
    assert [answer.blocked for answer in answers] == [True, False, True, False]


def test_a_rule_can_be_limited_to_profiles_and_branches(session):
    limits = {"profiles": ["fix"], "branches": ["release/*"]}
    session.sandbox.user_config(rule("Bash(git commit *)", "deny", **limits))
    session.prompt("topic: fix")
    assert session.before("git commit").silent
    session.sandbox.git("checkout", "-b", "release/1")
    assert session.before("git commit").blocked
    session.prompt("topic: docs")
    assert session.before("git commit").silent


def test_a_reminder_comes_once_in_a_context(session):
    session.sandbox.user_config(rule("Edit(*.sql)", "remind", message="Add a down migration."))
    assert "Add a down migration." in edit(session, "a.sql").to_model
    assert edit(session, "b.sql").silent
    session.start("compact")
    assert not edit(session, "b.sql").silent


def test_run_starts_a_program_after_the_call_and_reports_only_failure(session):
    sandbox = session.sandbox
    sandbox.user_config(
        rule("Edit(*.ts)", "run", run=["sed", "-i", "s/var/let/; /bad/q3", "{file}"])
    )
    assert session.edited("a b; $(x).ts", "var a\n").silent
    assert sandbox.read("a b; $(x).ts") == "let a\n"
    assert "`sed` failed" in session.edited("b.ts", "bad\n").to_model


def test_a_repository_that_is_not_allowed_runs_and_loosens_nothing(session):
    text = '[rules]\nmode = "off"\n' + rule("Edit", "run", run=["touch", "ran"])
    session.sandbox.write(".belay.toml", text)
    session.edited("a.c")
    assert not (session.sandbox.repo / "ran").exists()
    assert session.before(PUSH).blocked


def test_a_read_only_profile_writes_only_the_plan_the_inbox_and_the_note(session):
    session.sandbox.user_config(
        '[topic]\ninbox = "INBOX.md"\n[brake]\nnotes = "notes"\n[profiles.review]\nread_only = true'
    )
    session.env["BELAY_PROFILE"] = "review"
    plan = session.sandbox.home / ".claude/plans/a.md"
    for path in ("PLAN.md", plan, "INBOX.md", "notes/handoff.md"):
        assert edit(session, path).silent, path
    for command in (
        "git diff | tee $TMPDIR/d",
        "pytest",
        "belay inbox add x",
        "echo a >> INBOX.md",
    ):
        assert session.before(command).silent, command
    for command in ("git commit -m x > $TMPDIR/log", "sed -i s/a/b/ a.c", "npm install", "ls > $x"):
        assert session.before(command).blocked, command
    assert "read-only" in edit(session, "a.c").reason


def test_a_guessed_purpose_is_not_read_only(sandbox):
    sandbox.user_config('[profiles.review]\nread_only = true\nkeywords = ["review", "audit"]')
    session = HookSession(sandbox, "claude")
    assert "review" in session.prompt("Please review and audit the parser").to_user
    assert edit(session, "a.c").silent


def test_rules_list_counts_hits_and_rules_test_shows_the_parse(session):
    session.before(PUSH)
    session.before(PUSH)
    rows = json.loads(session.sandbox.belay("rules", "list", "--json").stdout)
    assert {row["id"]: row["hits"] for row in rows if row["hits"]} == {"force-push": 2}
    assert session.sandbox.belay("rules", "test", "sudo git push -f").stdout.startswith(
        "runs:     git push -f  (through sudo)\nverdict:  deny\nrule:     force-push\n"
    )


@pytest.mark.parametrize(
    ("match", "denied", "passing"),
    [
        ("Bash(prisma migrate reset *)", "npx -y prisma@5 migrate reset", "npx prisma generate"),
        ("Read(.env)", "git diff --no-index /dev/null .env", "git diff main"),
        ("Edit(src/**)", "find src -exec sed -i s/a/b/ {} +", "find src -exec wc {} +"),
        ("Edit(src/**)", "find src | xargs sed -i s/a/b/", "find lib | xargs sed -i s/a/b/"),
        ("Edit(src/**)", "find src -name '*.py' -delete", "find . -name '*.pyc' -delete"),
        ("Edit(src/**)", "patch src/a.py a.diff", "patch lib/a.py src/a.diff"),
        ("Edit(src/**)", "tar xf a.tar -C src/lib", "tar cf a.tar -C src/lib ."),
    ],
)
def test_a_rule_holds_through_runners_and_bulk_edits(session, match, denied, passing):
    session.sandbox.user_config(rule(match, "deny"))
    assert session.before(denied).blocked
    assert session.before(passing).silent


def test_a_read_rule_holds_for_the_grep_tool(sandbox):
    sandbox.user_config(rule("Read(.env)", "deny"))
    call = {"tool_name": "Grep", "tool_input": {"pattern": ".", "path": ".env"}}
    assert HookSession(sandbox, "claude").send("PreToolUse", **call).blocked
