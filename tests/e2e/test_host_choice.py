"""Flags, host choice, costs and the doctor, against the real hosts."""

import json
import re

import pytest

from rig import NOTE, say, shell, wait_until
from rig.usage_rows import run_report


def test_every_flag_of_codex_exec_is_parsed_with_its_arity(codex, sandbox):
    usage = sandbox.run("codex", "exec", "--help").stdout
    flags = dict(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)( <)?", usage, re.MULTILINE))
    assert flags["--service-tier"]
    for name in flags.keys() - {"--help", "--json", "--profile"}:
        words = [name, "flex"] if flags[name] else [name]
        result = sandbox.belay("start", "--dry-run", "--json", "--host=codex", "say", *words, "hi")
        expected = "say" if name == "--image" else "say hi"
        assert json.loads(result.stdout)["argv"][-1] == expected, name
        assert "unknown flag" not in result.stderr, name


def test_a_teammates_starter_config_starts_the_installed_host(host, sandbox):
    other, model = {"claude": ("codex", "opus"), "codex": ("claude", "gpt-6.3-astra")}[host.name]
    sandbox.belay("init", "--repo", "--host", other).check_returncode()
    sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    host.model.script(say("The turn is over."))
    with host.interactive(["belay", "start", "fix the crash"]) as terminal:
        terminal.wait_for("The turn is over.")

    assert model in host.model.requests[0].model


def test_the_default_model_is_priced(host, sandbox):
    host.model.script(say("Hello.", context=50_000))
    host.headless("Say hello")

    totals = run_report(sandbox)["totals"]
    assert totals["unpriced_calls"] == 0
    assert totals["cost"] > 0


def test_the_service_tier_of_codex_exec_is_priced(codex, sandbox):
    def run_and_get_total_cost(*flags):
        codex.model.script(say("Hello.", context=50_000))
        codex.headless("Say hello", *flags)
        return run_report(sandbox)["totals"]["cost"]

    standard = run_and_get_total_cost()
    assert run_and_get_total_cost("--service-tier", "priority") == pytest.approx(3 * standard)


def test_the_cost_agrees_with_claude_codes_own(claude, sandbox):
    claude.model.script(shell("true", context=50_000), say("Hello.", context=150_000))
    result = claude.headless("Say hello", "--output-format=json", "--model=haiku")

    expected = json.loads(result.stdout)["total_cost_usd"]
    assert run_report(sandbox)["totals"]["cost"] == pytest.approx(expected, abs=1e-6)


def test_a_codex_rewind_counts_each_call_once(codex, sandbox):
    codex.model.script(*(say(f"Answer {index}.", context=100_000) for index in range(3)))
    with codex.interactive() as terminal:
        for index in range(3):
            if index == 2:
                terminal.keys("Escape")
                terminal.wait_for("esc again")
                terminal.keys("Escape")
                terminal.wait_for("Browsing transcript")
                terminal.keys("Enter")
                wait_until(lambda: terminal.input_text() == "Question 1")
                terminal.clear_input()
            terminal.submit(f"Question {index}")
            terminal.wait_for(f"Answer {index}.")
            terminal.wait_idle()

    assert any("history_base" in path.read_text() for path in codex.transcripts())
    totals = run_report(sandbox)["totals"]
    assert totals["input"] + totals["cache_read"] + totals["output"] == 300_000


def test_a_checkpoint_leaves_the_tree_clean(wired, sandbox):
    wired.model.script(shell("sleep 1", context=190_000), shell("true"), say(NOTE))
    wired.headless("Find the crash")

    assert "belay saves it" in wired.model.requests[-1].text
    [note] = sandbox.home.glob(".local/share/belay/projects/*/notes/*.md")
    assert note.read_text() == NOTE
    assert sandbox.git("status", "--porcelain") == ""


def test_the_doctor_notes_a_second_host_that_is_not_set_up(claude, codex, sandbox):
    def get_codex_results():
        result = sandbox.belay("doctor", "--json")
        rows = json.loads(result.stdout)
        return result.returncode, {row["check"]: row["result"] for row in rows}["Codex wiring"]

    assert get_codex_results() == (1, "failed")
    sandbox.belay("init", "--host", "claude").check_returncode()
    assert get_codex_results() == (0, "note")
    sandbox.belay("init", "--host", "codex").check_returncode()
    codex.hooks_file.unlink()
    assert get_codex_results() == (1, "failed")
