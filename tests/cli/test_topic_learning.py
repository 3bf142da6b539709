import json
import random
import tomllib

import pytest

from rig import HookSession

SUBJECTS = {
    "billing": "invoice refund ledger coupon currency receipt payout subscription",
    "mobile": "gesture android swipe tablet portrait keyboard haptic simulator",
    "search": "ranking tokenizer synonym facet snippet relevance crawler shard",
}
FRAMES = [
    "Why does the {} ignore the {} today",
    "Please make the {} work with the {}",
    "Can we look at {} before the {} changes",
    "The {} is wrong when there is no {}",
]
CONFIG = "".join(f'[profiles.{name}]\nkeywords = ["{name}"]\n' for name in SUBJECTS)
OF_BILLING = "Send the refund receipt in the right currency"
OF_MOBILE = "The swipe gesture is slow on a tablet"


def prompts_of(profile, count):
    rng = random.Random(profile)
    words = SUBJECTS[profile].split()
    return [rng.choice(FRAMES).format(*rng.sample(words, 2)) for _ in range(count)]


def session_for(sandbox, profile, host="claude"):
    return HookSession(sandbox, host, {"BELAY_PROFILE": profile})


def play_history(sandbox, count=40, host="claude"):
    for profile in SUBJECTS:
        session = session_for(sandbox, profile, host)
        for text in prompts_of(profile, count):
            assert session.prompt(text).silent
    return session


def learn(sandbox):
    rows = json.loads(sandbox.belay("profiles", "learn", "--json").stdout)
    return {row["profile"]: row for row in rows}


def stored(sandbox, name):
    [path] = sandbox.home.glob(f".local/share/belay/projects/*/{name}")
    return path


@pytest.fixture
def learned(sandbox):
    sandbox.user_config(CONFIG)
    play_history(sandbox)
    learn(sandbox)
    return sandbox


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_it_learns_when_a_session_ends_and_names_the_words(sandbox, host):
    sandbox.user_config(CONFIG)
    last = play_history(sandbox, host=host)
    assert session_for(sandbox, "search", host).prompt(OF_BILLING).silent
    assert last.send("SessionEnd").silent

    reason = session_for(sandbox, "search", host).prompt(OF_MOBILE).reason
    for said in (reason.splitlines()[0], sandbox.belay("why").stdout):
        assert '"mobile"' in said
        assert all(word in said for word in ("swipe", "gesture", "tablet"))
        assert "slow" not in said
    assert session_for(sandbox, "mobile", host).prompt(OF_MOBILE).silent


def test_with_little_history_the_keyword_rule_stays(sandbox):
    sandbox.user_config(CONFIG.replace('["mobile"]', '["phone", "screen"]'))
    play_history(sandbox, count=20)
    assert not any(row["learned"] for row in learn(sandbox).values())
    assert session_for(sandbox, "search").prompt(OF_MOBILE).silent
    assert session_for(sandbox, "search").prompt("The phone screen goes black").blocked


def test_a_new_profile_goes_by_its_keywords_among_learned_ones(learned):
    learned.user_config(CONFIG + '[profiles.docs]\nkeywords = ["readme", "changelog"]\n')
    assert not learn(learned)["docs"]["learned"]
    assert session_for(learned, "search").prompt("Rewrite the readme and the changelog").blocked
    assert session_for(learned, "docs").prompt(OF_MOBILE).silent


def test_examples_alone_can_be_enough(sandbox):
    sandbox.user_config(
        "".join(f"[profiles.{p}]\nexamples = {json.dumps(prompts_of(p, 40))}\n" for p in SUBJECTS)
    )
    session_for(sandbox, "search").send("SessionEnd")
    assert session_for(sandbox, "search").prompt(OF_MOBILE).blocked


def test_a_forced_prompt_corrects_it(learned):
    session = session_for(learned, "billing")
    assert session.prompt(OF_MOBILE).blocked
    assert session.prompt("force: " + OF_MOBILE).silent
    assert learn(learned)["billing"]["forced"] == 1

    similar = "Each gesture and swipe lags on the tablet"
    assert session_for(learned, "billing").prompt(similar).silent
    assert session_for(learned, "search").prompt(similar).blocked
    assert session_for(learned, "billing").prompt("The android simulator has no keyboard").blocked


def test_only_what_a_person_let_stand_is_learned(learned):
    session = session_for(learned, "billing")
    assert session.prompt(OF_MOBILE).blocked
    session.prompt("park: " + OF_MOBILE)
    session.prompt("<task-notification>the swipe gesture is done</task-notification>")
    session.make_headless()
    session.prompt(OF_BILLING)
    assert learn(learned)["billing"]["prompts"] == 40


def test_adjacent_open_and_removed_profiles_count_at_once(learned):
    for config in (
        CONFIG + 'adjacent = ["mobile"]',
        CONFIG + "open = true",
        CONFIG.replace("profiles.mobile", "profiles.other"),
    ):
        learned.user_config(config)
        assert session_for(learned, "search").prompt(OF_MOBILE).silent


def test_a_prompt_with_no_subject_is_never_blocked(sandbox):
    sandbox.user_config(CONFIG)
    play_history(sandbox)
    habit = "ok yes please do that for me now"
    for _ in range(30):
        session_for(sandbox, "mobile").prompt(habit)
    learn(sandbox)
    assert session_for(sandbox, "search").prompt(habit).silent


def test_the_launcher_the_inbox_and_a_bare_session_use_the_same_scorer(learned):
    launch = learned.belay("start", "--dry-run", "--json", "--host", "claude", OF_MOBILE)
    assert json.loads(launch.stdout)["profile"] == "mobile"
    best = json.loads(learned.belay("profiles", "match", "--json", OF_BILLING).stdout)[0]
    assert (best["profile"], sorted(best["words"])) == (
        "billing",
        ["currency", "receipt", "refund"],
    )
    session_for(learned, "search").prompt("park: " + OF_BILLING)
    assert "[billing]" in learned.belay("inbox", "list").stdout
    assert '"mobile"' in HookSession(learned, "claude").prompt(OF_MOBILE).to_user

    launch = learned.belay("start", "--dry-run", "--json", "--host", "claude", "water the plants")
    assert json.loads(launch.stdout)["profile"] is None


def test_no_word_of_a_prompt_is_stored_and_its_own_terms_are_pooled(learned):
    session_for(learned, "billing").prompt("zebrafish quokka narwhal axolotl invoice")
    history = stored(learned, "topic-history.jsonl")
    assert len(json.loads(history.read_text().splitlines()[-1])["data"]["keys"]) == 9
    assert all(b"quokka" not in f.read_bytes() for f in learned.home.rglob("*") if f.is_file())
    learn(learned)
    assert len(json.loads(history.read_text().splitlines()[-1])["data"]["keys"]) == 1
    assert history.stat().st_mode & 0o077 == 0


def test_reset_forgets_everything(learned):
    assert learned.belay("profiles", "reset").returncode == 0
    assert session_for(learned, "search").prompt(OF_MOBILE).silent
    assert learn(learned)["billing"]["prompts"] == 0


def test_projects_learn_apart(learned):
    elsewhere = learned.root / "elsewhere"
    elsewhere.mkdir()
    session = HookSession(learned, "claude", {"BELAY_PROFILE": "search"}, cwd=elsewhere)
    assert session.prompt(OF_MOBILE).silent


def test_damaged_files_block_nothing_and_are_made_again(learned):
    vocabulary = stored(learned, "topic-vocabulary")
    history = stored(learned, "topic-history.jsonl")
    history.write_bytes(history.read_bytes()[:-20])
    for size in (vocabulary.stat().st_size - 8, 40, 0):
        vocabulary.write_bytes(vocabulary.read_bytes()[:size])
        assert session_for(learned, "search").prompt(OF_BILLING).silent
    session_for(learned, "search").send("SessionEnd")
    assert session_for(learned, "search").prompt(OF_MOBILE).blocked


def write_transcripts(sandbox, cwd, profiles):
    for number, profile in enumerate(profiles):
        session = HookSession(sandbox, "claude", cwd=cwd)
        for text in prompts_of(profile, 30):
            session.record_turn(f'{text}, "now" \\ API_PASSWORD=hunter2hunter2', "Done.")
        target = sandbox.home / f".claude/projects/{cwd.name}/{number}.jsonl"
        sandbox.write(target, session.transcript.read_text())


def test_suggest_drafts_a_config_from_this_projects_transcripts(sandbox):
    assert "no past prompts" in sandbox.belay("profiles", "suggest").stderr
    write_transcripts(sandbox, sandbox.repo, ["billing", "mobile"])
    write_transcripts(sandbox, sandbox.root / "tmp", ["search"])

    text = sandbox.belay("profiles", "suggest").stdout
    drafts = tomllib.loads(text)["profiles"]
    found = [set(draft["keywords"]) for draft in drafts.values()]
    assert len(found) == 2
    for profile in ("billing", "mobile"):
        assert any(keywords >= set(SUBJECTS[profile].split()) for keywords in found)
    assert all(len(draft["examples"]) == 5 for draft in drafts.values())
    assert "hunter2" not in text

    sandbox.user_config(text)
    [billing] = [name for name, draft in drafts.items() if "refund" in draft["keywords"]]
    assert session_for(sandbox, billing).prompt(OF_MOBILE).blocked
    assert not set(tomllib.loads(sandbox.belay("profiles", "suggest").stdout)["profiles"]) & {
        *drafts
    }
