import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rig import PROFILES, HookSession


@pytest.fixture(autouse=True)
def config(sandbox):
    sandbox.user_config(PROFILES + '[topic]\ninbox = "INBOX.md"\n')


def open_items(sandbox):
    return json.loads(sandbox.belay("inbox", "list", "--json").stdout)


def test_park_appends_one_line_and_tells_the_model_only_to_carry_on(session):
    session.env["BELAY_PROFILE"] = "fix"
    session.edited("src/login.py")
    answer = session.prompt("park: a tutorial\non tokens")

    assert session.sandbox.read("INBOX.md").splitlines()[-1] == (
        f"- [ ] {time.strftime('%Y-%m-%d')} [docs] a tutorial on tokens "
        "(from [fix], branch main, last edit src/login.py)"
    )
    assert not answer.blocked
    assert "Carry on" in answer.to_model
    assert "tutorial" not in answer.to_model


def test_slash_park_needs_no_model_turn_and_can_be_repeated(sandbox):
    session = HookSession(sandbox, "claude")
    for _ in range(2):
        assert session.prompt("/park cache the tokens").reason == "belay: parked in INBOX.md."
    assert session.prompt("/parking lot").silent
    assert len(open_items(sandbox)) == 2


def test_a_park_command_of_the_users_own_is_left_alone(sandbox):
    sandbox.write(sandbox.home / ".claude/commands/park.md", "Park the car, then belay.")
    assert HookSession(sandbox, "claude").prompt("/park outside").silent


def test_parallel_sessions_lose_no_line(session):
    sandbox = session.sandbox
    for number in range(10):
        sandbox.belay("inbox", "add", f"old {number}")

    def work(number):
        if number % 5 == 0:
            assert sandbox.belay("inbox", "done", str(number // 5 + 1)).returncode == 0
        HookSession(sandbox, session.host).prompt(f"park: idea {number}")

    with ThreadPoolExecutor(50) as pool:
        list(pool.map(work, range(50)))
    assert sorted(int(item["text"].split()[3]) for item in open_items(sandbox)) == list(range(50))


def test_the_model_hears_of_an_inbox_only_where_there_is_one(session):
    assert "belay inbox add" in session.start().to_model
    session.sandbox.user_config(PROFILES)
    assert session.start().silent


def test_without_a_configured_inbox_the_tree_stays_clean(session):
    session.sandbox.user_config("")
    session.prompt("park: use DB_PASSWORD=hunter2 there")

    assert session.sandbox.git("status", "--porcelain") == ""
    assert "DB_PASSWORD=[redacted] there" in open_items(session.sandbox)[0]["text"]


def test_worktrees_share_the_main_inbox(session):
    worktree = session.sandbox.root / "other tree"
    session.sandbox.git("worktree", "add", "-b", "side", worktree)
    HookSession(session.sandbox, session.host, cwd=worktree).prompt("park: an idea")
    assert "branch side" in session.sandbox.read("INBOX.md")


def test_done_keeps_numbers_and_every_other_byte(sandbox):
    inbox = sandbox.repo / "INBOX.md"
    inbox.write_bytes("\ufeff* [ ] один\r\nprose\r\n- [X] two\r\n1. [ ] three".encode())

    sandbox.belay("inbox", "done", "1", "--link", "https://example.com/1")
    assert [(item["number"], item["text"]) for item in open_items(sandbox)] == [(3, "three")]
    assert "already done" in sandbox.belay("inbox", "done", "2").stderr
    assert "no item 9" in sandbox.belay("inbox", "done", "9").stderr
    sandbox.belay("inbox", "add", "four")
    text = inbox.read_bytes().decode()
    assert text.startswith(
        "\ufeff* [x] один → https://example.com/1\r\nprose\r\n- [X] two\r\n1. [ ] three\r\n- [ ] "
    )
    assert text.endswith("four (branch main)\r\n")


def test_an_inbox_that_links_out_of_the_repository_is_refused(session):
    outside = session.sandbox.home / ".profile"
    (session.sandbox.repo / "INBOX.md").symlink_to(outside)

    assert "was not parked" in session.prompt("park: an idea").to_user
    assert not outside.exists()
