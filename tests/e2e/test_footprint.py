"""A quiet session pays for belay once, and little."""

from rig.footprint import added_text, quiet_session

# 600 tokens, at a cautious three characters each.
MOST_CHARACTERS = 1800


def test_a_quiet_session_gets_a_short_introduction_and_nothing_more(host, sandbox):
    plain = quiet_session(host, calls=2)
    sandbox.belay("init")
    sandbox.belay("init", "--repo", "--private")
    sandbox.belay_on_terminal("allow", "--yes")
    guarded = quiet_session(host, calls=2)

    added = [added_text(*pair) for pair in zip(plain, guarded, strict=True)]
    assert "mem_learn" in added[0]
    assert len(added[0]) <= MOST_CHARACTERS
    assert added == [added[0]] * 4
