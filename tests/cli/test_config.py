import json

import pytest

from rig import OFF_TOPIC, PROFILES


def settings(sandbox, **options):
    rows = json.loads(sandbox.belay("config", "--json", **options).stdout)
    return {row["key"]: (row["value"], row["origin"]) for row in rows}


def hard_step(sandbox, **options):
    return settings(sandbox, **options)["brake.hard"][0]


def allow(sandbox):
    result = sandbox.belay_on_terminal("allow", answer="y")
    assert result.returncode == 0, result.stdout


def test_a_repositorys_config_is_ignored_with_one_notice_until_allowed(session):
    session.sandbox.write(".belay.toml", PROFILES)
    session.env["BELAY_PROFILE"] = "fix"

    assert session.start().to_user == "belay: .belay.toml is ignored until you run `belay allow`"
    assert session.prompt(OFF_TOPIC).silent
    allow(session.sandbox)
    assert session.prompt(OFF_TOPIC).blocked


def test_the_last_allowed_copy_outlives_a_change_and_a_deletion(sandbox):
    path = sandbox.write(".belay.toml", "[brake]\nhard = 500_000\n")
    allow(sandbox)
    path.write_text("[brake]\nhard = 600_000\n")
    assert hard_step(sandbox) == 500_000
    assert "has changed" in sandbox.belay("config").stderr
    path.unlink()
    assert hard_step(sandbox) == 500_000
    sandbox.belay_on_terminal("allow", "--revoke")
    assert hard_step(sandbox) == 550_000


def test_only_the_owner_can_allow(sandbox):
    sandbox.write(".belay.toml", "[brake]\nhard = 500_000\n# \u202ehidden\n")

    assert "needs a terminal" in sandbox.belay("allow", "--yes").stderr
    for marker in ("CLAUDECODE", "CODEX_THREAD_ID"):
        refused = sandbox.belay_on_terminal("allow", "--yes", env={marker: "1"})
        assert "agent's shell" in refused.stdout
    assert r"\u202ehidden" in sandbox.belay_on_terminal("allow", answer="n").stdout
    assert hard_step(sandbox) == 550_000


def test_a_trusted_folder_needs_no_approval_and_a_repository_cannot_trust_itself(sandbox):
    sandbox.write(".belay.toml", 'allow = ["/"]\n[brake]\nhard = 500_000\n')
    sandbox.user_config(f'allow = ["{sandbox.repo}2", "{sandbox.root}/re"]')
    assert hard_step(sandbox) == 550_000
    sandbox.user_config(f'allow = ["{sandbox.root}"]')
    assert hard_step(sandbox) == 500_000
    assert settings(sandbox)["allow"][0] == [str(sandbox.root)]


def test_approval_covers_worktrees_and_submodules_but_no_look_alike(sandbox):
    sandbox.write(".belay.toml", "[brake]\nhard = 500_000\n")
    allow(sandbox)
    worktree, twin, forged = (sandbox.root / name for name in ("tree", "b/repo", "forged"))
    sandbox.git("worktree", "add", worktree)
    sandbox.git("clone", sandbox.repo, twin)
    sandbox.git("-c", "protocol.file.allow=always", "submodule", "add", twin, "module")
    sandbox.write(forged / ".git", f"gitdir: {sandbox.repo}/.git\n")

    folders = (worktree, sandbox.repo / "module", twin, forged)
    assert [hard_step(sandbox, cwd=cwd) for cwd in folders] == [500_000, 500_000, 550_000, 550_000]


def test_layers_merge_by_key_and_each_value_names_its_origin(sandbox):
    user = sandbox.user_config('[profiles.fix]\nmodel = "opus"\neffort = "high"\n')
    shared = sandbox.write(".belay.toml", '[profiles.fix]\n\nmodel = "sonnet"\n')
    private = sandbox.write(".git/belay.toml", "[brake]\ncommit = true\n")
    allow(sandbox)

    found = settings(sandbox)
    assert found["profiles.fix.effort"] == ("high", f"{user}:3")
    assert found["profiles.fix.model"] == ("sonnet", f"{shared}:3")
    assert found["brake.commit"] == (True, f"{private}:2")
    assert found["topic.mode"] == ("on", "default")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[topic]\ninbox = "../out.md"', ":2: `topic.inbox` must be a relative path inside"),
        ('[brake]\nnotes = "/etc"', ":2: `brake.notes` must be a relative path inside"),
        ('[brake]\nhard = "big"', ":2: `brake.hard` must be a whole number"),
        ("[brake]\nsoft = 9\nhard = 5", ":3: `brake.hard` must be above `brake.soft`"),
        ('[topic]\nmode = "of"', 'Did you mean "off"'),
        ('[profiles.a]\nkeyword = ["x"]', "Did you mean `keywords`"),
        ('[profiles.a]\nmodel = "--yolo"', "must be one word"),
        ("[topic\n", ".belay.toml:1:"),
        ("#" * 1_100_000, "larger than the limit of 1 MiB"),
        ("a = " + "[" * 100_000, ".belay.toml:1:"),
        ("a" + ".a" * 400_000 + " = 1", ".belay.toml:1:"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_config_cannot_be_allowed(sandbox, text, message):
    sandbox.write(".belay.toml", text)
    result = sandbox.belay_on_terminal("allow", "--yes")
    assert result.returncode == 1
    assert message in result.stdout


def test_a_config_saved_on_windows_reads_the_same(sandbox):
    path = sandbox.user_config(PROFILES)
    clean = settings(sandbox)
    path.write_bytes(("\ufeff" + PROFILES.rstrip().replace("\n", "\r\n")).encode())
    assert settings(sandbox) == clean


def test_a_hook_sees_each_change_at_once_and_the_same_config_on_every_call(session):
    rule = '[[rules.custom]]\nmatch = "Bash({} *)"\naction = "deny"\nprofiles = ["fix"]\n'
    session.env["BELAY_PROFILE"] = "fix"
    session.sandbox.write(".belay.toml", rule.format("cc"))
    allow(session.sandbox)
    for denied, passing in (("aa", "bb"), ("bb", "aa")):
        session.sandbox.user_config(rule.format(denied))
        for _ in range(2):
            assert session.before(denied).blocked
            assert session.before("cc").blocked
            assert session.before(passing).silent
    session.sandbox.belay_on_terminal("allow", "--revoke")
    assert not session.before("cc").blocked


def test_belay_home_moves_everything(session):
    home = session.sandbox.root / "moved"
    session.sandbox.write(home / "config/config.toml", PROFILES)
    session.env |= {"BELAY_HOME": str(home), "BELAY_PROFILE": "fix"}
    before = set(session.sandbox.home.rglob("*"))

    assert session.prompt(OFF_TOPIC).blocked
    session.prompt("park: an idea")
    assert sorted(path.name for path in home.iterdir()) == ["config", "data", "state"]
    assert set(session.sandbox.home.rglob("*")) == before


def test_every_command_has_help_with_an_example(sandbox):
    def check(words):
        result = sandbox.belay(*words, "--help")
        assert result.returncode == 0
        assert "Example:\n  " in result.stdout, words
        listing = result.stdout.partition("Subcommands:\n")[2].partition("\n\n")[0]
        names = [line.split()[0] for line in listing.splitlines() if line[2] != " "]
        return 1 + sum(check([*words, name]) for name in names)

    assert check([]) > 15
    assert "belay status" in sandbox.belay("stauts").stderr
