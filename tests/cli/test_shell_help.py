"""The completions, in the real shells, and the man page."""

import re

import pytest

from rig import PROFILES

BASH = """source <(belay completion bash)
read -ra COMP_WORDS <<<"$1"; [[ $1 == *' ' ]] && COMP_WORDS+=("")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _belay; printf '%s\\n' "${COMPREPLY[@]}"
"""
ZSH = """compdef() { :; }; _files() { :; }
compadd() { shift; print -rl -- ${(M)@:#$words[CURRENT]*}; }
source <(belay completion zsh)
words=("${(@s: :)1}"); CURRENT=$#words; _belay
"""
FISH = "belay completion fish | source; complete -C $argv[1]"
SHELLS = {"bash": ("-c", BASH, "_"), "zsh": ("-fc", ZSH, "_"), "fish": ("-Nc", FISH)}


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("belay unp", ["unpause"]),
        ("belay profiles l", ["learn", "list"]),
        ("belay inbox done 3 --l", ["--link"]),
        ("belay start --host ", ["claude", "codex"]),
        ("belay start fix it --profile d", ["docs"]),
        ("belay pause top", ["topic"]),
    ],
)
def test_completions(sandbox, shell, line, offered):
    sandbox.user_config(PROFILES)
    result = sandbox.run(shell, *SHELLS[shell], line)
    assert sorted(result.stdout.split()) == offered, result.stderr


@pytest.mark.parametrize("shell", SHELLS)
def test_a_profiles_name_stays_text(sandbox, shell):
    sandbox.user_config('[profiles."$(>ran)"]')
    assert "ran" in sandbox.run(shell, *SHELLS[shell], "belay start --profile ").stdout
    assert not (sandbox.repo / "ran").exists()


def test_an_unknown_shell_is_an_error(sandbox):
    assert "bash, zsh or fish" in sandbox.belay("completion", "csh").stderr


def test_the_man_page_has_every_command_and_each_has_an_example(sandbox):
    page = sandbox.write("belay.1", sandbox.belay("manual").stdout)
    shown = sandbox.run("man", page)
    assert shown.stderr == ""
    commands = re.findall(r"^  ([a-z]+) {2,}", sandbox.belay("--help").stdout, re.MULTILINE)
    assert len(commands) > 20
    for command in commands:
        assert f"belay {command}" in shown.stdout
        assert "Example:" in sandbox.belay(command, "--help").stdout
