from pathlib import Path

import pytest

from rig.usage_rows import (
    CLAUDE,
    make_codex_row,
    make_reply,
    make_token_count,
    run_report,
    sum_input,
    write_rows,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"


def names(rows):
    return [row["name"] for row in rows]


def test_a_streamed_reply_counts_once_with_its_largest_values(sandbox):
    rows = [make_reply("a", output=output) for output in (5, 200, 5)]
    write_rows(
        sandbox,
        CLAUDE,
        *rows,
        make_reply("b"),
        make_reply("a", requestId=None),
        make_reply("b", requestId="x"),
    )
    totals = run_report(sandbox)["totals"]
    assert (totals["calls"], totals["input"], totals["output"]) == (3, 30, 210)


def test_subagents_belong_to_their_parent_and_count_once_across_files(sandbox):
    relayed = {
        "type": "progress",
        "sessionId": "s1",
        "data": {"message": make_reply("c"), "agentId": "b"},
    }
    write_rows(sandbox, CLAUDE, make_reply("a"), relayed)
    write_rows(
        sandbox,
        ".claude/projects/p/s1/subagents/workflows/w/agent-b.jsonl",
        make_reply("c"),
        make_reply("d", stop=None),
    )
    write_rows(sandbox, ".claude/projects/p/resumed.jsonl", make_reply("a"))

    made = run_report(sandbox)
    assert [(row["name"], row["calls"]) for row in made["by_agent"]] == [
        ("subagent b", 2),
        ("main agent", 1),
    ]
    assert names(made["sessions"]) == ["s1"]
    assert "output at least" in sandbox.belay("report").stdout


def test_codex_counts_only_growth_and_not_what_a_fork_inherited(sandbox):
    inherited = [make_token_count(20, 100, 100), make_token_count(20, 300, 200)]
    meta = make_codex_row(0, "session_meta", id="parent")
    parent = write_rows(
        sandbox,
        ".codex/sessions/rollout-p.jsonl",
        meta,
        make_token_count(1, 100, 100),
        make_token_count(2, 100, 100),
        make_token_count(3, 300, 200),
        make_token_count(40, 700, 400),
    )
    for name in "ab":
        own = make_codex_row(20, "session_meta", id=name, forked_from_id="parent")
        write_rows(
            sandbox,
            f".codex/sessions/rollout-{name}.jsonl",
            own,
            meta,
            *inherited,
            make_token_count(30, 700, 400),
        )

    totals = run_report(sandbox)["totals"]
    assert (totals["input"], totals["cache_read"]) == (750, 750)
    parent.unlink()
    assert sum_input(run_report(sandbox)["totals"]) == 800


def test_captured_transcripts_of_both_hosts(sandbox):
    made = run_report(sandbox, FIXTURES / "codex/transcripts/with_tools.jsonl")
    assert (made["totals"]["cache_read"], made["totals"]["output"]) == (65_000, 300)
    assert names(made["by_model"]) == ["gpt-6.3-astra"]
    assert run_report(sandbox, FIXTURES / "claude/transcripts")["skipped_lines"] == 0


def test_each_cache_tier_has_its_price_and_an_unknown_model_has_none(sandbox):
    tiers = {"ephemeral_5m_input_tokens": 1_000_000, "ephemeral_1h_input_tokens": 1_000_000}
    usage = {"input_tokens": 0, "cache_creation_input_tokens": 2_000_000, "cache_creation": tiers}
    write_rows(
        sandbox,
        CLAUDE,
        make_reply("a", output=0, usage=usage),
        make_reply("b", model="claude-opus-4-5-x"),
    )

    assert [row["cost"] for row in run_report(sandbox)["by_model"]] == [16.25, None]
    assert "Unpriced: claude-opus-4-5-x" in sandbox.belay("report").stdout
    sandbox.user_config("[prices.claude-opus-4-5]\ninput = 1\noutput = 1\ncache_write_1h = 0.5")
    assert run_report(sandbox)["by_model"][0]["cost"] == 1.75
    sandbox.user_config("[prices.x]\ninput = 1")
    assert "needs both" in sandbox.belay("report").stderr


def test_the_share_by_context_size_and_the_estimate(sandbox):
    sizes = (30_000, 290_000, 340_000, 340_000)
    write_rows(
        sandbox,
        CLAUDE,
        *(make_reply(str(day), size - 10, day=day + 1) for day, size in enumerate(sizes)),
    )

    shown = sandbox.belay("report").stdout
    assert "68% of the input tokens went to turns above 300K." in shown
    assert "Assumes that" in shown
    [saving] = [row for row in run_report(sandbox)["savings"] if row["threshold"] == 250_000]
    assert (saving["handoffs"], saving["input"]) == (1, 2 * (290_000 - 50_000) - 290_000)
    assert names(run_report(sandbox, "--since", "2027-01-03")["by_day"]) == [
        "2027-01-03",
        "2027-01-04",
    ]


def test_the_context_of_several_iterations_is_the_last_own_one(sandbox):
    iterations = [{"type": "message", "input_tokens": 40_000}] * 2
    write_rows(
        sandbox, CLAUDE, make_reply("a", usage={"input_tokens": 80_000, "iterations": iterations})
    )
    assert run_report(sandbox)["by_context"][0]["input"] == 80_000


def test_projects_come_from_each_records_folder_and_worktrees_are_one(sandbox):
    sandbox.git("worktree", "add", sandbox.root / "tree")
    folders = ("/tmp/a-b", "/tmp/a/b", str(sandbox.repo), str(sandbox.root / "tree"))
    write_rows(sandbox, CLAUDE, *(make_reply(cwd, cwd=cwd, sessionId=cwd) for cwd in folders))
    assert names(run_report(sandbox)["by_project"]) == [str(sandbox.repo), "/tmp/a-b", "/tmp/a/b"]


def test_a_large_file_is_exact_whatever_its_lines(sandbox):
    rows = [
        make_reply(str(number), text="\ud83d" + "x" * (number * 7 % 40_000))
        for number in range(2000)
    ]
    path = write_rows(sandbox, CLAUDE, *rows[:900], {"text": "x" * 9_000_000}, *rows[900:])
    path.write_bytes(
        b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b'{"output_tokens": 1'
    )

    made = run_report(sandbox)
    assert (made["totals"]["calls"], made["skipped_lines"]) == (2000, 2)


def test_text_from_transcripts_stays_text(sandbox):
    attack = '"><script>x</script>\x1b[2J'
    write_rows(
        sandbox,
        CLAUDE,
        make_reply("a", model=attack, cwd="/<b>", sessionId="<i>", agentId=None),
        make_reply("b", agentId=attack),
    )
    sandbox.belay("report", "--html", "page.html")

    page = sandbox.read("page.html")
    assert "&lt;script&gt;" in page
    assert "<polyline" in page
    assert not any(text in page for text in ("<script", "<b>", "<i>", "http:", "https:"))
    assert "\x1b" not in sandbox.belay("report").stdout


@pytest.mark.parametrize("arguments", [["nowhere"], ["--since", "2027-02-30"], ["--since", "soon"]])
def test_bad_arguments(sandbox, arguments):
    assert sandbox.belay("report", *arguments).returncode == 1
    assert "No model calls" in sandbox.belay("report").stdout
