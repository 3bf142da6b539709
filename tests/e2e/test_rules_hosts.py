"""The rules on the real hosts. Nothing here could reach outside the throwaway repository."""

from rig import say, shell, write_file

DISCARD = "git show HEAD:README.md > seen && git checkout -- README.md"


def custom(match, action):
    return f'[[rules.custom]]\nmatch = "{match}"\naction = "{action}"\nmessage = "By the book."\n'


def test_a_denied_command_does_not_run_until_it_is_forced(wired, sandbox):
    sandbox.write("README.md", "precious\n")
    wired.model.script(shell(DISCARD), say("May I?"), shell(DISCARD), say("Done."))
    wired.headless("Tidy up")

    assert "git stash push" in wired.model.requests[1].newest
    assert sandbox.read("README.md") == "precious\n"
    assert not (sandbox.repo / "seen").exists()
    wired.headless("force: go on", resume=True)
    assert (sandbox.repo / "seen").exists()


def test_a_path_rule_and_a_read_only_profile_stop_edits(wired, sandbox):
    sandbox.user_config(custom("Edit(*.lock)", "deny") + "[profiles.review]\nread_only = true\n")
    wired.model.script(
        write_file("a.lock", "x\n"), say("No."), write_file("a.c", "x\n"), say("No.")
    )
    wired.headless("Write it")
    wired.headless("Write it", env={"BELAY_PROFILE": "review"})

    assert "By the book." in wired.model.requests[1].newest
    assert "is read-only" in wired.model.requests[3].newest
    assert sandbox.git("status", "--porcelain") == ""


def test_ask_waits_for_the_user(wired, sandbox):
    sandbox.user_config(custom("Bash(touch *)", "ask"))
    wired.model.script(shell("touch made"))
    if wired.name == "codex":
        wired.model.script(say("May I?"), shell("touch made"))
    wired.model.script(say("It is made."))
    with wired.interactive() as terminal:
        terminal.submit("Make it")
        terminal.wait_for("By the book.")
        assert not (sandbox.repo / "made").exists()
        if wired.name == "codex":
            terminal.wait_for("May I?")
            terminal.wait_idle()
            terminal.submit("force: yes")
        else:
            terminal.accept("Do you want to proceed?")
        terminal.wait_for("It is made.")

    assert (sandbox.repo / "made").exists()


def test_allow_spares_the_hosts_question(wired, sandbox):
    sandbox.user_config(custom("Bash(touch yes)", "allow"))
    if wired.name == "claude":
        sandbox.write(wired.config_dir / "settings.json", "{}")
        sandbox.belay("init")
    else:
        prompt_rule = 'prefix_rule(pattern=["touch"], decision="prompt")\n'
        sandbox.write(wired.config_dir / "rules/ask.rules", prompt_rule)
    wired.model.script(shell("touch yes"), shell("touch no"), say("Done."))
    wired.headless("Make them")

    assert sandbox.git("status", "--porcelain") == "?? yes"


def test_a_reminder_reaches_the_model_and_a_formatter_runs(wired, sandbox):
    formatter = custom("Edit(*.ts)", "run") + 'run = ["sed", "-i", "s/var/let/", "{file}"]\n'
    sandbox.user_config(custom("Edit(*.ts)", "remind") + formatter)
    wired.model.script(write_file("a.ts", "var a\n"), say("Done."))
    wired.headless("Write it")

    assert "By the book." in wired.model.requests[1].newest
    assert sandbox.read("a.ts") == "let a\n"
