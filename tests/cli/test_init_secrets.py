"""The hosts' files hold credentials, which `init` and `uninstall` neither print nor pile up."""

import json

import pytest

SECRET = "Vq83nLx0Tb5RwZk7"
SERVERS = {
    "environment": {"command": "tracker", "env": {"TRACKER_TOKEN": SECRET}},
    "argument": {"command": "tracker", "args": ["--api-key", SECRET]},
    "header": {"url": "https://example.com", "headers": {"Authorization": f"Bearer {SECRET}"}},
    "url": {"url": f"https://example.com/mcp?key={SECRET}"},
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("server", SERVERS)
def test_a_dry_run_redacts_its_diff(sandbox, server, indent):
    file = sandbox.home / ".claude.json"
    file.write_text(json.dumps({"mcpServers": {"tracker": SERVERS[server]}}, indent=indent))

    install_diff = sandbox.belay("init", "--host", "claude", "--dry-run").stdout
    sandbox.belay("init", "--host", "claude")
    uninstall_diff = sandbox.belay("uninstall", "--dry-run").stdout

    assert "[redacted]" in install_diff
    assert SECRET not in install_diff + uninstall_diff
    assert SECRET in file.read_text()


def test_only_the_newest_backups_of_a_file_are_kept(sandbox):
    codex_config = sandbox.home / ".codex/config.toml"
    codex_config.parent.mkdir(exist_ok=True)
    codex_config.write_text('model = "mine"\n')
    sandbox.belay("init", "--host", "codex")
    for version in range(8):
        (sandbox.home / ".claude.json").write_text(json.dumps({"version": version}))
        sandbox.belay("init", "--host", "claude")

    backups = sandbox.home / ".local/share/belay/backups"
    versions = [json.loads(file.read_text())["version"] for file in backups.rglob(".claude.json")]
    assert sorted(versions) == [3, 4, 5, 6, 7]
    assert [file.read_text() for file in backups.rglob("config.toml")] == ['model = "mine"\n']
    assert all(any(path.iterdir()) for path in backups.rglob("*") if path.is_dir())
