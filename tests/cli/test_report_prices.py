"""What `belay report` charges for a call. Expected costs are in US dollars."""

import re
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

CHECKOUT = Path(__file__).parents[2]
ROLLOUT = ".codex/sessions/rollout-1.jsonl"


def price_claude_call(sandbox, model, read=50_000, **usage):
    """The call has 10K uncached input tokens and 1K output tokens."""
    usage = {"input_tokens": 10_000} | usage
    write_rows(sandbox, CLAUDE, make_reply("a", read=read, output=1000, model=model, usage=usage))
    return run_report(sandbox)["totals"]["cost"]


def make_settings_row(tier):
    settings = {"service_tier": tier}
    return make_codex_row(1, "event_msg", type="thread_settings_applied", thread_settings=settings)


def make_codex_call(model, tokens):
    """Half of the input is cached, and the output is 1K tokens."""
    row = make_token_count(2, tokens, tokens)
    for usage in row["payload"]["info"].values():
        usage["output_tokens"] = 1000
    return make_codex_row(1, "turn_context", model=model), row


def test_every_model_that_the_sources_docs_and_hosts_name_has_a_price(sandbox):
    paths = [*CHECKOUT.glob("src/hosts/**/*.?pp"), *CHECKOUT.glob("src/setup/*.?pp")]
    paths += [*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("tests/fixtures/*/transcripts/*.jsonl")]
    pattern = r"\b(?:gpt-\d|claude-[a-z]+-\d\b)(?:[-.]?[a-z0-9])*|\b(?:opus|sonnet|haiku|fable)\b"
    models = {model for path in paths for model in re.findall(pattern, path.read_text())}
    write_rows(sandbox, CLAUDE, *(make_reply(model, model=model) for model in models))

    assert {"gpt-6.3-astra", "claude-opus-5-6", "haiku"} <= models
    assert [row["name"] for row in run_report(sandbox)["by_model"] if row["cost"] is None] == []


@pytest.mark.parametrize(
    ("model", "usage", "expected"),
    [
        ("claude-opus-5-6", {}, 0.04 + 0.01 + 0.02),
        ("claude-opus-5-6", {"speed": "fast"}, 0.14),
        ("claude-opus-5-6", {"inference_geo": "us"}, 0.077),
        ("claude-opus-5-6", {"read": 300_000}, 0.04 + 0.06 + 0.02),
        ("claude-sonnet-5-6", {}, 0.02 + 0.005 + 0.01),
        ("claude-fable-5-2", {}, 0.08 + 0.01 + 0.04),
        ("claude-haiku-5-5", {"read": 90_000}, 0.001 + 0.0009 + 0.0005),
        ("claude-haiku-5-5", {"read": 140_000}, 5 * (0.001 + 0.0014 + 0.0005)),
    ],
)
def test_claude_prices_and_surcharges(sandbox, model, usage, expected):
    assert price_claude_call(sandbox, model, **usage) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model", "tokens", "tier", "expected"),
    [
        ("gpt-6.3-astra", 200_000, "default", 0.8 + 0.04 + 0.04),
        ("gpt-6.3-astra", 200_000, "priority", 1.76),
        ("gpt-6.2-sol", 400_000, None, 2 * (0.4 + 0.02) + 1.5 * 0.01),
        ("gpt-6.2-sol", 400_000, "priority", 1.71),
        ("gpt-6.1-terra", 200_000, "flex", (0.1 + 0.005 + 0.005) / 2),
    ],
)
def test_codex_prices_and_surcharges(sandbox, model, tokens, tier, expected):
    rows = [make_settings_row("priority"), make_settings_row(tier)]
    write_rows(sandbox, ROLLOUT, *rows, *make_codex_call(model, tokens))
    made = run_report(sandbox)
    assert (made["totals"]["cost"], made["unpriced_tier_calls"]) == (pytest.approx(expected), 0)


def test_a_tier_without_a_list_price_is_reported(sandbox):
    write_rows(
        sandbox, ROLLOUT, make_settings_row("scale"), *make_codex_call("gpt-6.3-astra", 200_000)
    )
    assert run_report(sandbox)["totals"]["cost"] == pytest.approx(0.88)
    assert "1 calls ran in a service tier with no list price" in sandbox.belay("report").stdout


@pytest.mark.parametrize(
    ("model", "provider_id"),
    [
        ("claude-opus-5-6", "claude-opus-5-6[1m]"),
        ("claude-opus-5-6", "global.anthropic.claude-opus-5-6-v1[1m]"),
        ("claude-opus-5-6", "claude-opus-5-6@default"),
        ("claude-haiku-4-5", "us-gov.anthropic.claude-haiku-4-5-20251001-v1:0"),
        (
            "claude-haiku-4-5",
            "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic."
            "claude-haiku-4-5-20251001-v1:0",
        ),
        ("claude-sonnet-4-5", "publishers/anthropic/models/claude-sonnet-4-5@20250929"),
        ("claude-sonnet-4", "claude-sonnet-4-0"),
        ("claude-sonnet-4-5", "anthropic/claude-4.5-sonnet-20250929"),
        ("claude-3-5-sonnet", "claude-3-5-sonnet-v2@20241022"),
        ("claude-fable-5-2", "openrouter/anthropic/Claude-Fable-5.2:nitro"),
        ("gpt-6.3-astra", "us.openai.gpt-6.3-astra"),
        ("gpt-6.3-astra", "databricks/system.ai.gpt-6-3-astra"),
        ("gpt-5.4", "azure/eu/gpt-5.4-2026-03-05"),
    ],
)
def test_a_providers_id_costs_what_its_model_does(sandbox, model, provider_id):
    assert price_claude_call(sandbox, provider_id) == price_claude_call(sandbox, model) > 0
    sandbox.user_config(f'[prices."{model}"]\ninput = 100\noutput = 0\ncache_read = 0')
    assert price_claude_call(sandbox, provider_id) == 1


@pytest.mark.parametrize(
    "model", ["claude-opus-5-9", "gpt-5.4-pro", "openai/gpt-5:free", "my-opus"]
)
def test_a_model_is_not_priced_as_one_that_it_resembles(sandbox, model):
    assert price_claude_call(sandbox, model) is None


def test_an_advisor_call_counts_once_at_its_own_price(sandbox):
    own = {"type": "message", "input_tokens": 50_000, "output_tokens": 500}
    advisor = {"type": "advisor_message", "model": "claude-fable-5-2", "input_tokens": 300_000}
    usage = {"input_tokens": 100_000, "iterations": [own, advisor, advisor, own]}
    row = make_reply("a", output=1000, model="claude-sonnet-5-6", usage=usage)
    write_rows(sandbox, CLAUDE, row, row)

    made = run_report(sandbox)
    assert [(row["name"], row["calls"], row["cost"]) for row in made["by_model"]] == [
        ("claude-fable-5-2", 2, 4.8),
        ("claude-sonnet-5-6", 1, 0.21),
    ]
    assert made["sessions"][0]["peak_context"] == 50_000


def test_a_rewound_thread_and_its_fork_count_each_call_once(sandbox):
    first = [
        make_token_count(1, 100, 100),
        make_token_count(2, 200, 100),
        make_token_count(3, 300, 100),
    ]
    write_rows(sandbox, ROLLOUT, make_codex_row(0, "session_meta", id="t"), *first)
    base = {"thread_id": "t", "end_ordinal_exclusive": 3}
    rewound = [make_token_count(10, 300, 100), make_token_count(11, 450, 150)]
    meta = make_codex_row(10, "session_meta", id="t", history_base=base)
    write_rows(sandbox, ".codex/sessions/rollout-1_2.jsonl", meta, *rewound)
    totals = run_report(sandbox)["totals"]
    assert (totals["calls"], sum_input(totals)) == (5, 550)

    copied = [
        make_token_count(20, 100, 100),
        make_token_count(20, 200, 100),
        make_token_count(20, 300, 100),
        make_token_count(20, 450, 150),
    ]
    meta = make_codex_row(20, "session_meta", id="f", forked_from_id="t")
    write_rows(
        sandbox, ".codex/sessions/rollout-3.jsonl", meta, *copied, make_token_count(30, 500, 50)
    )
    assert sum_input(run_report(sandbox)["totals"]) == 600


def test_a_removed_worktree_belongs_to_its_project(sandbox):
    directories = [
        sandbox.repo,
        sandbox.repo / ".claude/worktrees/a",
        sandbox.repo / ".worktrees/b",
    ]
    names = [str(directory) for directory in directories]
    write_rows(sandbox, CLAUDE, *(make_reply(name, cwd=name, sessionId=name) for name in names))
    assert [row["name"] for row in run_report(sandbox)["by_project"]] == [str(sandbox.repo)]
