"""Where the brake's checkpoint puts the state of the thread."""

import json
import re
from pathlib import Path

import pytest

from rig import NOTE

SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


def reach_checkpoint(session):
    session.grow_to(125_000 if session.host == "codex" else 185_000)
    instruction = session.prompt("Go on").to_model
    assert "checkpoint step" in instruction
    return instruction


@pytest.mark.parametrize("has_private_config", [False, True])
def test_without_a_notes_directory_the_state_is_saved_outside_the_tree(session, has_private_config):
    sandbox = session.sandbox
    if has_private_config:
        sandbox.belay("init", "--repo", "--private", "--host", session.host).check_returncode()
        sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    instruction = reach_checkpoint(session)
    assert not re.search("docs|repository|new file", instruction)
    [path] = map(Path, re.findall(r"/\S+\.md", instruction))
    assert path.is_relative_to(sandbox.home)

    assert session.stop("Still working.").silent
    assert not path.exists()
    assert session.stop(NOTE + SECRET).silent
    assert "Guard the null session." in path.read_text()
    assert SECRET not in path.read_text()
    assert sandbox.git("status", "--porcelain") == ""
    assert "no open handoff" in sandbox.belay("resume", "--dry-run").stderr
    assert json.loads(sandbox.belay("resume", "--dry-run", "--json", path).stdout)["argv"]
    assert str(path) in session.start("compact").to_model


def test_a_checkpoint_does_not_hand_a_loop_off(session):
    session.prompt("loop: make the tests pass")
    reach_checkpoint(session)
    assert session.stop(NOTE).blocked


def test_a_configured_notes_directory_gets_the_state(session):
    session.sandbox.user_config('[brake]\nnotes = "notes/threads"')
    assert "in notes/threads/" in reach_checkpoint(session)
    session.stop(NOTE)
    assert not list(session.sandbox.home.rglob("notes/*.md"))
