"""`belay init` registers the MCP server, and `belay uninstall` takes it out again."""

import json
import tomllib

import pytest

from rig import Sandbox

CONFIGS = [
    "",
    '# Mine\nmodel = "é"',
    '[features]\r\nhooks = true\r\n\r\n[mcp_servers.x]\r\ncommand = "x"\r\n',
    'mcp_servers.x.command = "x"\n[tui]\n',
    'mcp_servers = { "é" = { command = "x" } }\n',
]
SPELLINGS = [
    '[mcp_servers."belay"]\ncommand = "/é/belay"\nargs = [\n"mcp",\n]\n'
    '[mcp_servers.belay.env]\nA = "b"\n',
    '[mcp_servers]\nbelay = { command = "/old/belay", args = ["mcp"], env.A = "b" }\n',
    '[mcp_servers]\nbelay.command = "belay"\nbelay.args = ["mcp"]\nbelay.env.A = "b"\n',
]


def succeed(sandbox: Sandbox, *args: str) -> str:
    result = sandbox.belay(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("config", CONFIGS)
def test_codex_config_keeps_all_else(sandbox: Sandbox, config: str) -> None:
    file = sandbox.write(sandbox.home / ".codex/config.toml", config)
    succeed(sandbox, "init")
    installed = file.read_bytes()
    server = tomllib.loads(installed.decode())["mcp_servers"]["belay"]
    assert (server["command"], server["args"]) == (str(sandbox.bin / "belay"), ["mcp"])
    succeed(sandbox, "init")
    assert file.read_bytes() == installed

    file.write_bytes(b"# Later\n" + installed)
    succeed(sandbox, "uninstall")
    assert file.read_bytes().decode().strip() == f"# Later\n{config}".strip()


@pytest.mark.parametrize("entry", SPELLINGS)
def test_our_entry_is_known_however_it_is_spelled(sandbox: Sandbox, entry: str) -> None:
    rest = '# Mine\n[mcp_servers.x]\ncommand = "x"\n'
    file = sandbox.write(sandbox.home / ".codex/config.toml", entry + rest)
    succeed(sandbox, "init")
    server = tomllib.loads(file.read_text())["mcp_servers"]["belay"]
    assert (server["command"], server["env"]) == (str(sandbox.bin / "belay"), {"A": "b"})
    assert "BELAY_HOME" in server["env_vars"]

    succeed(sandbox, "uninstall")
    assert file.read_text().removeprefix("[mcp_servers]\n") == rest


def test_a_broken_or_foreign_entry_is_left_alone(sandbox: Sandbox) -> None:
    foreign = '[mcp_servers.belay]\ncommand = "other"\n'
    file = sandbox.write(sandbox.home / ".codex/config.toml", foreign + "oops")
    assert "line 3" in sandbox.belay("init").stderr

    file.write_text(foreign)
    assert "another MCP server" in succeed(sandbox, "init")
    succeed(sandbox, "uninstall")
    assert file.read_text() == foreign


@pytest.mark.parametrize("size", [1, 9_000_000])
def test_claudes_state_file_is_rewritten_meanwhile(sandbox: Sandbox, size: int) -> None:
    state = {"history": "x" * size}
    file = sandbox.write(sandbox.home / ".claude.json", json.dumps(state))
    succeed(sandbox, "init", "--host", "claude")
    installed = json.loads(file.read_text())
    assert installed["mcpServers"]["belay"]["args"] == ["mcp"]

    file.write_text(json.dumps(installed | {"numStartups": 2}, indent=2))
    succeed(sandbox, "uninstall")
    assert json.loads(file.read_text()) == state | {"numStartups": 2}
    assert not (sandbox.home / ".claude").exists()
