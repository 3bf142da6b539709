"""Searches under a `Read` rule, writes under a read-only profile, and interactive shells."""

import pytest

from rig import HookSession, Sandbox
from rig.dirty_repository import get_denying_rule

CONFIG = """
[[rules.custom]]
match = "Read(.env)"
action = "deny"

[[rules.custom]]
match = "Read(config/private/**)"
action = "deny"

[profiles.review]
read_only = true
"""


@pytest.fixture(scope="module")
def restricted():
    with Sandbox() as sandbox:
        sandbox.user_config(CONFIG)
        sandbox.write("config/private/users.yml", "password: x\n")
        sandbox.write("src/a.py", "API_KEY = password = None\n")
        sandbox.write(".gitignore", ".env\n")
        sandbox.git("add", ".")
        sandbox.write(".env", "API_KEY=x\n")
        yield sandbox


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("grep -rn API_KEY .", True),
        ("grep -Ri api_key", True),
        ("egrep -r 'TOKEN|KEY' ./ | head", True),
        ("cd src && grep -r KEY ..", True),
        ("grep -rv zzz . --include='.e*'", True),
        ('grep -r "$(cat pattern)" .', True),
        ("rg -uu API_KEY", True),
        ("rg -g '.env*' KEY", True),
        ("rg password", True),
        ("git grep password", True),
        ("git grep --no-index API_KEY", True),
        ("find . -type f | xargs grep API_KEY", True),
        ("find . -name '.e*' -exec cat {} +", True),
        ("grep -rn TODO .", False),
        ("grep -r api_key .", False),
        ("grep -rn API_KEY src", False),
        ("grep -rl API_KEY .", False),
        ("grep -rn API_KEY . --exclude=.env", False),
        ("grep -rn API_KEY --include='*.py' .", False),
        ("grep -r password . --exclude-dir=private", False),
        ("rg API_KEY", False),
        ("rg --hidden API_KEY", False),
        ("rg -uu API_KEY --glob '!.env'", False),
        ("rg -t py password", False),
        ("git log | rg password", False),
        ("git grep API_KEY", False),
        ("git grep password -- src", False),
        ("git grep password -- ':!users.yml'", False),
        ("find . -name '*.py' | xargs grep API_KEY", False),
    ],
)
def test_a_search_is_denied_if_it_would_print_a_restricted_file(restricted, command, is_denied):
    assert bool(get_denying_rule(restricted, command)) == is_denied


def test_the_denial_of_a_search_names_the_exclusion(restricted):
    assert "--exclude=.env" in HookSession(restricted, "codex").before("grep -r KEY .").reason


def test_the_grep_tool_is_judged_as_a_search(restricted):
    def is_denied(**tool_input):
        session = HookSession(restricted, "claude")
        return session.send("PreToolUse", tool_name="Grep", tool_input=tool_input).blocked

    assert is_denied(pattern="password", output_mode="content")
    assert is_denied(pattern="password", output_mode="content", path="config")
    assert not is_denied(pattern="password", output_mode="content", glob="*.py")
    assert not is_denied(pattern="password")


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("wget https://example.invalid/a.zip", True),
        ("wget -q -O a.zip https://example.invalid", True),
        ("git config user.name X", True),
        ("git config --global --unset core.editor", True),
        ("git config set core.hooksPath x", True),
        ("rsync -a src/ copy/", True),
        ("gzip README.md", True),
        ("wget -qO- https://example.invalid", False),
        ("wget -O $TMPDIR/a https://example.invalid", False),
        ("wget --spider https://example.invalid", False),
        ("git config user.name", False),
        ("git config --file .gitmodules --get-regexp path", False),
        ("gzip -dc a.gz", False),
    ],
)
def test_a_read_only_profile_denies_downloads_and_settings(restricted, command, is_denied):
    rule = get_denying_rule(restricted, command, {"BELAY_PROFILE": "review"})
    assert rule == ("read-only" if is_denied else "")


@pytest.mark.parametrize(
    "command",
    [
        "bash",
        "cd src && exec zsh -i",
        "sudo -s",
        "poetry shell",
        "pipenv shell",
        "nix-shell -p jq",
        "nix develop",
        "nix develop -c bash",
        "uv run --with x bash",
    ],
)
def test_an_interactive_shell_is_denied_only_where_its_input_is_unchecked(restricted, command):
    assert "interactive-shell" in HookSession(restricted, "codex").before(command).reason
    assert HookSession(restricted, "claude").before(command).silent


@pytest.mark.parametrize(
    "command",
    ["nix-shell --run make", "nix develop -c make", "uv run bash a.sh", "uv run pytest -k bash"],
)
def test_an_environment_manager_with_a_command_is_not_interactive(restricted, command):
    assert HookSession(restricted, "codex").before(command).silent


@pytest.mark.parametrize("viewer", ["bat", "batcat -p", "most", "view", "pygmentize -l sh"])
def test_a_viewer_reads_its_operands(restricted, viewer):
    assert get_denying_rule(restricted, f"{viewer} .env")
    assert not get_denying_rule(restricted, f"{viewer} src/a.py")
