"""Stored data follows a repository, and a session keeps its project."""

import json
import os
import shutil

import pytest

from rig import NOTE, HookSession, released
from rig.memory_client import Memory

CONFIG = """\
[brake]
notes = "notes"

[[rules.custom]]
match = "Bash(terraform destroy *)"
action = "deny"
"""
ALL_DATA = {"memory", "approval", "approved rule", "inbox", "handoff"}


def create_repository(sandbox, path):
    path.mkdir(parents=True, exist_ok=True)
    sandbox.git("init", "--initial-branch=main", cwd=path)
    return path


def allow_config(sandbox, directory):
    sandbox.write(directory / ".belay.toml", CONFIG)
    assert sandbox.belay_on_terminal("allow", "--yes", cwd=directory).returncode == 0


def store_data(sandbox, directory):
    allow_config(sandbox, directory)
    rule = ("--kind", "feedback", "--match", "Bash(make deploy *)", "--action", "deny")
    Memory(sandbox, directory).add("no-deploy", "CI deploys.", *rule, trusted=True)
    assert sandbox.belay("inbox", "add", "Cache it", cwd=directory).returncode == 0
    session = HookSession(sandbox, "claude", cwd=directory)
    session.prompt("handoff:")
    session.edited("notes/login.md", NOTE)
    session.stop()
    assert find_data(sandbox, directory) == ALL_DATA


def find_data(sandbox, directory):
    session = HookSession(sandbox, "claude", cwd=directory)
    resumed = sandbox.belay("resume", "--dry-run", "--json", cwd=directory).stdout
    found = {
        "memory": Memory(sandbox, directory).slugs() >= {"no-deploy"},
        "approval": session.before("terraform destroy").blocked,
        "approved rule": session.before("make deploy").blocked,
        "inbox": "Cache it" in sandbox.belay("inbox", "list", cwd=directory).stdout,
        "handoff": resumed and json.loads(resumed)["folder"] == str(directory),
    }
    return {name for name, is_found in found.items() if is_found}


def move_by_copy(sandbox, source, target):
    """What `mv` does between file systems."""
    sandbox.run("cp", "-a", source, target).check_returncode()
    shutil.rmtree(source)


@pytest.fixture
def project(sandbox):
    directory = create_repository(sandbox, sandbox.root / "project")
    store_data(sandbox, directory)
    return directory


def test_data_follows_a_rename_and_its_reversal(sandbox, project):
    renamed = project.rename(sandbox.root / "renamed")
    assert find_data(sandbox, renamed) == ALL_DATA
    assert find_data(sandbox, renamed.rename(project)) == ALL_DATA


def test_data_follows_a_move_to_another_file_system(sandbox, project):
    move_by_copy(sandbox, project, sandbox.root / "moved")
    assert find_data(sandbox, sandbox.root / "moved") == ALL_DATA


def test_data_follows_a_directory_outside_git(sandbox):
    (sandbox.root / "plain").mkdir()
    store_data(sandbox, sandbox.root / "plain")
    renamed = (sandbox.root / "plain").rename(sandbox.root / "renamed")
    assert find_data(sandbox, renamed) == ALL_DATA


def test_data_follows_a_move_that_leaves_a_link(sandbox, project):
    renamed = project.rename(sandbox.root / "renamed")
    project.symlink_to(renamed)
    assert find_data(sandbox, renamed) == ALL_DATA


def test_data_stays_after_git_init(sandbox):
    (sandbox.root / "plain").mkdir()
    store_data(sandbox, sandbox.root / "plain")
    assert find_data(sandbox, create_repository(sandbox, sandbox.root / "plain")) == ALL_DATA


def test_a_copy_inherits_nothing(sandbox, project):
    sandbox.run("cp", "-a", project, sandbox.root / "copy").check_returncode()
    assert find_data(sandbox, sandbox.root / "copy") == set()
    assert find_data(sandbox, project) == ALL_DATA


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_new_repository_at_the_old_path_inherits_nothing(sandbox, project, is_deleted):
    renamed = project.rename(sandbox.root / "renamed")
    if is_deleted:
        shutil.rmtree(renamed)
    sandbox.write(create_repository(sandbox, project) / ".belay.toml", CONFIG)
    assert find_data(sandbox, project) == set()
    assert is_deleted or find_data(sandbox, renamed) == ALL_DATA


@pytest.mark.parametrize(("remote", "expected"), [("a", ALL_DATA - {"handoff"}), ("b", set())])
def test_a_new_clone_continues_only_the_same_remote(sandbox, project, remote, expected):
    sandbox.git("remote", "add", "origin", "/remotes/a", cwd=project)
    HookSession(sandbox, "claude", cwd=project).start()
    shutil.rmtree(project)
    create_repository(sandbox, project)
    sandbox.git("remote", "add", "origin", f"/remotes/{remote}", cwd=project)
    assert find_data(sandbox, project) == expected


def test_data_survives_a_restored_backup(sandbox, project):
    for directory in (project, sandbox.home):
        move_by_copy(sandbox, directory, sandbox.root / "backup")
        (sandbox.root / "backup").rename(directory)
    os.utime(project / ".git/description")
    assert find_data(sandbox, project) == ALL_DATA


def test_linking_the_former_path_still_succeeds(sandbox, project):
    renamed = project.rename(sandbox.root / "renamed")
    Memory(sandbox, renamed).as_owner("link", str(project), answer="y")
    assert find_data(sandbox, renamed) == ALL_DATA


@pytest.mark.skipif(released.ROOT.resolve() != released.ROOT, reason="needs the stored paths")
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_released_project_migrates_unless_it_was_replaced(is_replaced):
    with released.create_sandbox() as sandbox:
        released.restore_files("v1")
        if is_replaced:
            shutil.rmtree(sandbox.repo)
            create_repository(sandbox, sandbox.repo)
        assert HookSession(sandbox, "claude").before("terraform destroy").blocked != is_replaced
        sandbox.repo = sandbox.repo.rename(sandbox.root / "renamed")
        assert HookSession(sandbox, "claude").before("terraform destroy").blocked != is_replaced
        assert "use-pnpm" in Memory(sandbox).slugs()


def test_a_repository_in_home_contains_only_what_it_tracks(sandbox):
    create_repository(sandbox, sandbox.home)
    sandbox.write(sandbox.home / ".gitignore", "ignored\n")
    for name in ("tracked", "untracked", "ignored"):
        sandbox.write(sandbox.home / name / "file", "text\n")
    sandbox.git("add", "tracked", cwd=sandbox.home)
    store_data(sandbox, sandbox.home)
    assert find_data(sandbox, sandbox.home / "tracked") >= ALL_DATA - {"handoff"}
    assert find_data(sandbox, sandbox.home / "untracked") == set()
    assert find_data(sandbox, sandbox.home / "ignored") == set()
    # git itself still acts on the repository in HOME.
    session = HookSession(sandbox, "claude", cwd=sandbox.home / "untracked")
    assert session.before("git reset --hard").blocked


@pytest.fixture(params=["repo/vendor/nested", "outside"])
def other_directory(request, sandbox):
    return create_repository(sandbox, sandbox.root / request.param)


def test_the_rules_stay_when_the_working_directory_changes(session, sandbox, other_directory):
    allow_config(sandbox, sandbox.repo)
    session.start()
    session.cwd = other_directory
    session.ran("ls")
    assert session.before("terraform destroy").blocked


def test_the_reported_root_needs_no_stored_state(sandbox, other_directory):
    allow_config(sandbox, sandbox.repo)
    session = HookSession(sandbox, "claude", cwd=other_directory)
    assert session.before("terraform destroy", session_root_dir=str(sandbox.repo)).blocked


def test_the_inbox_and_the_check_stay_too(session, sandbox, other_directory):
    session.start()
    sandbox.belay("loop", "start", "--until", "test -e done", "Finish").check_returncode()
    session.cwd = other_directory
    session.prompt("park: Cache it")
    agent = {"CLAUDE_CODE_SESSION_ID": session.id}
    sandbox.belay("inbox", "add", "Index it", env=agent, cwd=other_directory).check_returncode()
    ideas = sandbox.belay("inbox", "list").stdout
    assert ("Cache it" in ideas, "Index it" in ideas) == (True, True)
    sandbox.write(other_directory / "done", "")
    assert session.stop().blocked
    sandbox.write("done", "")
    assert "passed" in session.stop().to_user


def test_a_resumed_session_takes_the_directory_that_the_host_starts_it_in(session, sandbox):
    allow_config(sandbox, sandbox.repo)
    session.start()
    session.cwd = create_repository(sandbox, sandbox.root / "other")
    session.start("resume")
    assert not session.before("terraform destroy").blocked


def test_a_branch_rule_holds_in_a_reftable_repository(sandbox):
    directory = sandbox.root / "reftable"
    if sandbox.run("git", "init", "-b", "main", "--ref-format=reftable", directory).returncode:
        pytest.skip("this git has no reftable support")
    sandbox.user_config(CONFIG + 'branches = ["main"]\n')
    session = HookSession(sandbox, "claude", cwd=directory)
    assert session.before("terraform destroy").blocked
    sandbox.git("switch", "-c", "feature", cwd=directory)
    assert not session.before("terraform destroy").blocked
