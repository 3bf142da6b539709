"""git commands that lose changes or commits. The judged commands are text, and none is run."""

import shutil

import pytest

from rig import HookSession, Sandbox
from rig.dirty_repository import create_dirty_repository, get_denying_rule


@pytest.fixture(scope="module")
def dirty():
    with Sandbox() as sandbox:
        create_dirty_repository(sandbox)
        yield sandbox


def commit_file(sandbox, path, text):
    sandbox.write(path, text)
    sandbox.git("add", path)
    sandbox.git("commit", "-m", f"Change {path}")


@pytest.mark.parametrize(
    ("command", "expected_rule"),
    [
        ("git -C lib stash && git reset --hard", "reset-hard"),
        ("(cd lib && git commit -am x) && git checkout .", "discard-paths"),
        ("git diff --quiet && git stash; git reset --hard", "reset-hard"),
        ("git stash; git reset --hard", "reset-hard"),
        ("git stash || git reset --hard", "reset-hard"),
        ("make || git stash && git reset --hard", "reset-hard"),
        ("! git stash && git reset --hard", "reset-hard"),
        ("git stash | cat && git reset --hard", "reset-hard"),
        ("if make; then git stash; fi && git reset --hard", "reset-hard"),
        ("git stash push docs && git reset --hard", "reset-hard"),
        ("git stash && git stash pop && git reset --hard", "reset-hard"),
        ("git commit -m wip && git reset --hard", "reset-hard"),
        ("git add docs && git commit -m wip && git reset --hard", "reset-hard"),
        ("git commit -am wip && git reset --hard HEAD~1", "reset-hard"),
        ("git stash && git clean -fd", "clean"),
        ("git stash -u && git clean -fdx", "clean"),
        ("git stash -u && git clean -ffd", "clean"),
        ("git clean -fX", "clean"),
        ("git clone u tpl; cd tpl; git reset --hard v1.0", "reset-hard"),
        ("git checkout -B local main", "branch-delete"),
        ("git switch --force-c local origin/main", "branch-delete"),
        ("git worktree add -B local ../tree main", "branch-delete"),
        ("git branch --force local HEAD~1", "branch-delete"),
        ("git branch -M local", "branch-delete"),
        ("git fetch origin +main:local", "branch-delete"),
        ("git fetch -f origin main:merged", ""),
        ("git branch -C merged local", "branch-delete"),
        ("git branch --no-merged | xargs git branch -D", "branch-delete"),
        ("for b in $(git branch | cut -c3-); do git branch -D $b; done", "branch-delete"),
        ("./stale-branches | xargs git branch -D", "branch-delete"),
        ("git fetch -p && git branch -vv | grep gone | xargs git branch -D", "branch-delete"),
        ("git merge local; git branch -D local", "branch-delete"),
        ("git filter-repo --forc --invert-paths --path a", "history-purge"),
        ("git push --forc origin main", "force-push"),
        ("git push origin --del feature", "delete-push"),
        ("git push origin :merged :feature", "delete-push"),
        ("git push origin --delete main", "delete-push"),
        ("git push origin --delete unknown", "delete-push"),
        ("git branch -r | sed 's|origin/||' | xargs git push origin -d", "delete-push"),
        ("git diff | git apply -R", "discard-paths"),
        ("git diff HEAD src | patch -p1 --reverse", "discard-paths"),
        ("git apply -R <(git diff)", "discard-paths"),
        ("gh repo sync --force", "reset-hard"),
        ("git diff -- docs | git apply -R", ""),
        ("git diff main feature | git apply -R", ""),
        ("git diff | tee saved.patch | git apply -R", ""),
        ("git diff | git apply -R --check", ""),
        ("git reset --keep HEAD", ""),
        ("gh repo sync", ""),
        ("git stash -u && git clean -fd", ""),
        ("git stash -a && git clean -fdx", ""),
        ("git stash push -m wip -- src && git checkout src", ""),
        ("git stash && git fetch && git reset --hard origin/main && git stash pop", ""),
        ("git stash || exit 1; git reset --hard; make", ""),
        ("set -e; git stash; git reset --hard", ""),
        ("if git stash; then git reset --hard; fi", ""),
        ("(cd src && git stash) && git reset --hard", ""),
        ("git add -A && git commit -m wip && git reset --hard", ""),
        ("git add . && git commit -m wip && git reset --hard && git clean -fd", ""),
        ("git clean -fdx dist", ""),
        ("git clean -fdx build node_modules mirror", ""),
        ("git clone https://example.invalid/a tpl && cd tpl && git reset --hard v1.0", ""),
        ("git clone --depth 1 host:a/tpl.git && git -C tpl clean -fdx", ""),
        ("git ls-files docs | xargs git checkout --", ""),
        ("git checkout -B feature main", ""),
        ("git branch -f local local", ""),
        ("git branch -M local renamed", ""),
        ("git branch --merged | grep -v '^\\*' | xargs -r git branch -D", ""),
        ("git branch -D $(git for-each-ref --format='%(refname:short)' --merged main)", ""),
        ("git checkout main && git pull && git branch --merged | xargs git branch -D", ""),
        ("git branch -vv | grep ': gone]' | awk '{print $1}' | xargs git branch -D", ""),
        ("git push origin --delete merged", ""),
        ("git branch -d merged && git push origin :refs/heads/merged", ""),
        (
            "git branch -r --merged main | grep -v main | sed 's/origin\\///'"
            " | xargs -n1 git push origin --delete",
            "",
        ),
        ("git reflog expire --expire=now --all && git gc --prune=now", ""),
    ],
)
def test_git_commands_are_judged_by_what_they_lose(dirty, command, expected_rule):
    assert get_denying_rule(dirty, command) == expected_rule


@pytest.mark.parametrize("fault", ["missing", "exit 1", "exit 128", "kill -9 $$", "ownership"])
def test_a_failed_query_counts_as_a_loss(sandbox, fault):
    sandbox.git("branch", "merged")
    sandbox.write("node_modules/a.js", "x")
    commands = [
        "git branch -D merged",
        "git branch --merged | xargs git branch -D",
        "git checkout -B merged",
        "git stash drop",
        "git checkout README.md",
        "git clean -fd",
        "git reflog expire --expire=now --all",
        "rm README.md",
    ]
    assert [command for command in commands if get_denying_rule(sandbox, command)] == []

    env = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    if fault != "ownership":
        env = {"PATH": str(sandbox.bin)}
        (sandbox.bin / "git").unlink()
    if fault not in ("ownership", "missing"):
        sandbox.write(sandbox.bin / "git", f"#!/bin/sh\n{fault}\n").chmod(0o755)
    session = HookSession(sandbox, "claude", env)
    assert [command for command in commands if not session.before(command).blocked] == []
    assert not session.before("rm -rf node_modules").blocked


def test_a_timeout_counts_as_a_loss_and_ends_the_queries(sandbox):
    (sandbox.bin / "git").unlink()
    sandbox.write(sandbox.bin / "git", "#!/bin/sh\necho >> ~/calls; exec sleep 60\n").chmod(0o755)
    assert HookSession(sandbox, "claude").before("git branch -D a; git stash drop").blocked
    assert sandbox.read(sandbox.home / "calls") == "\n"


def test_a_reftable_repository_is_judged_as_one_with_loose_refs(sandbox):
    shutil.rmtree(sandbox.repo / ".git")
    if sandbox.run("git", "init", "-b", "main", "--ref-format=reftable").returncode != 0:
        pytest.skip("this git has no reftable support")
    commit_file(sandbox, "README.md", "one")
    commit_file(sandbox, "README.md", "two")
    assert get_denying_rule(sandbox, "git reset --hard HEAD~1") == "reset-hard"
    assert get_denying_rule(sandbox, "git checkout -B main HEAD~1") == "branch-delete"
    sandbox.git("branch", "backup")
    assert get_denying_rule(sandbox, "git reset --hard HEAD~1") == ""


def test_a_stash_may_be_dropped_once_its_conflict_is_resolved(sandbox):
    lines = [f"line {number}\n" for number in range(20)]
    commit_file(sandbox, "merged.txt", "".join(lines))
    sandbox.write("README.md", "stashed\n")
    sandbox.write("merged.txt", "".join([*lines, "stashed\n"]))
    sandbox.write("new.txt", "stashed\n")
    sandbox.git("stash", "-u")
    commit_file(sandbox, "README.md", "upstream\n")
    commit_file(sandbox, "merged.txt", "".join(["upstream\n", *lines]))
    assert get_denying_rule(sandbox, "git stash drop") == "stash-drop"

    assert sandbox.run("git", "stash", "pop").returncode == 1
    commit_file(sandbox, "README.md", "resolved\n")
    assert get_denying_rule(sandbox, "git stash drop") == ""
    assert get_denying_rule(sandbox, "git stash clear") == ""
    (sandbox.repo / "new.txt").unlink()
    assert get_denying_rule(sandbox, "git stash drop") == "stash-drop"


def test_a_stash_is_protected_from_plumbing_and_after_a_pop(sandbox):
    sandbox.write("photos/a.jpg", "x")
    sandbox.write("README.md", "changed")
    sandbox.git("stash", "-u")
    assert get_denying_rule(sandbox, "git update-ref -d refs/stash") == "stash-drop"
    for deletion in ("rm -rf photos", "rm photos/*.jpg", "rm README.md"):
        assert get_denying_rule(sandbox, f"git stash pop && {deletion}") == "delete-work", deletion
    assert get_denying_rule(sandbox, "git stash pop && rm -rf dist other.txt") == ""
    assert get_denying_rule(sandbox, "git stash apply && rm -rf photos") == ""


def test_a_merge_reset_is_denied_if_it_discards_staged_changes(sandbox):
    sandbox.write("README.md", "changed")
    assert get_denying_rule(sandbox, "git reset --merge") == ""
    sandbox.git("add", "README.md")
    assert get_denying_rule(sandbox, "git reset --merge") == "reset-hard"


def test_a_submodule_with_changes_is_protected(sandbox):
    sandbox.git("clone", sandbox.repo, sandbox.root / "library")
    sandbox.git("-c", "protocol.file.allow=always", "submodule", "add", "../library", "deps/lib")
    sandbox.git("commit", "-m", "Add a submodule")
    commands = [
        "git submodule deinit -f deps/lib",
        "git submodule deinit --all --force",
        "git submodule update --init --force",
        "git -C deps/lib reset --hard",
        "rm -rf deps",
    ]
    assert [command for command in commands if get_denying_rule(sandbox, command)] == []
    sandbox.write("deps/lib/README.md", "changed")
    commands.append("git stash && git -C deps/lib checkout .")
    assert [command for command in commands if not get_denying_rule(sandbox, command)] == []


def test_the_exit_worktree_tool_is_judged_as_a_forced_removal(sandbox):
    sandbox.git("worktree", "add", "../tree")
    session = HookSession(sandbox, "claude", cwd=sandbox.root / "tree")
    call = {
        "tool_name": "ExitWorktree",
        "tool_input": {"action": "remove", "discard_changes": True},
    }
    assert session.send("PreToolUse", **call).silent
    sandbox.write("../tree/README.md", "changed")
    assert session.send("PreToolUse", **call).blocked


def test_expiring_the_reflog_is_denied_if_it_alone_has_a_commit(sandbox):
    commit_file(sandbox, "a.txt", "x")
    sandbox.git("reset", "--hard", "HEAD~1")
    for command in ("git reflog expire --expire-unreachable=now --all", "git reflog delete @{1}"):
        assert get_denying_rule(sandbox, command) == "history-purge"
    assert get_denying_rule(sandbox, "git gc --prune=now") == ""
    sandbox.git("reflog", "expire", "--expire=now", "--all")
    assert get_denying_rule(sandbox, "git gc --prune=now") == "history-purge"
