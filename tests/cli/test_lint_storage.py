"""What post-edit checks keep on disk: no secret, and a bounded number of build directories."""

import shutil

import pytest

from rig import HookSession
from rig.linters import configure, edit, findings, provide
from rig.polling import wait_until

CRATE = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'


def find_copies(sandbox, text):
    files = (file for file in (sandbox.home / ".local").rglob("*") if file.is_file())
    return [file.name for file in files if text.encode() in file.read_bytes()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("secrets.yaml", "upstream: quokka\n"),
        ("credentials.json", '{"upstream": "quokka"}\n'),
        ("deploy/app.toml", 'upstream = "quokka"\n'),
        ("settings.py", 'DB_PASSWORD = "quokka"\n'),
        ("prod.env", "UPSTREAM=quokka\n"),
    ],
)
def test_a_refused_edit_leaves_no_copy(sandbox, name, text):
    provide(sandbox, "ruff")
    configure(sandbox, '[[lint.tools]]\nfiles = "*.env"\nrun = ["sh", "-n", "{file}"]')
    sandbox.write(name, text)
    session = HookSession(sandbox, "claude")

    session.send("PreToolUse", tool_use_id="refused", **session.edit_call(name, "other\n"))

    assert list((sandbox.home / ".local").rglob("*.former"))
    assert find_copies(sandbox, "quokka") == []


@pytest.mark.parametrize("announce", [True, False])
def test_a_file_with_a_secret_is_checked_against_its_former_findings(session, sandbox, announce):
    provide(sandbox, "ruff")
    configure(sandbox)
    sandbox.write("ruff.toml", 'lint.select = ["F"]\n')
    header = 'import os\n\nAPI_TOKEN = "quokka2031"\nprint(old_name)\n'
    sandbox.write("settings.py", header + "print(os)\n")

    [finding] = findings(edit(session, {"settings.py": header + "print(1)\n"}, announce))

    assert finding.startswith("settings.py:1: F401")
    assert find_copies(sandbox, "quokka") == []


def test_a_finding_does_not_repeat_a_secret(session, sandbox):
    provide(sandbox, "ruff")
    configure(sandbox)
    unquoted_token = "ghp_" + "a1b2" * 9

    [finding] = findings(edit(session, {"auth.py": f"print({unquoted_token})\n"}))

    assert "Undefined name `[redacted]`" in finding
    assert find_copies(sandbox, "a1b2") == []


class Crates:
    def __init__(self, sandbox):
        provide(sandbox, "cargo")
        configure(sandbox)
        self.sandbox = sandbox
        self.session = HookSession(sandbox, "claude")

    def check(self, name):
        self.sandbox.write(f"{name}/Cargo.toml", CRATE.format(name))
        return edit(self.session, {f"{name}/src/lib.rs": "pub const N: u8 = 1;\n"}, announce=False)

    def get_targets(self):
        # A recursive glob would walk a directory that the worker is removing.
        markers = self.sandbox.home.glob(".local/state/belay/lint/tools/*/workspace")
        targets = {m.read_text().rsplit("/", 1)[1]: m.parent / "cache/target" for m in markers}
        return {name: target for name, target in targets.items() if target.is_dir()}

    def wait_for_targets(self, names):
        wait_until(lambda: set(self.get_targets()) == set(names), lambda: str(self.get_targets()))


def test_only_the_latest_cargo_targets_are_kept(sandbox):
    crates = Crates(sandbox)
    for name in "abcdefgh":
        crates.check(name)
    crates.wait_for_targets("cdefgh")


def test_a_cargo_target_is_removed_with_its_workspace_or_above_the_size_limit(sandbox):
    crates = Crates(sandbox)
    for name in "abc":
        crates.check(name)
    shutil.rmtree(sandbox.repo / "a")
    with (crates.get_targets()["b"] / "sparse").open("wb") as file:
        file.truncate(6 << 30)

    crates.check("d")

    crates.wait_for_targets("cd")
