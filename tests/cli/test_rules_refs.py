"""Resets and branch deletions after earlier commands of the line. None of the lines is run."""

import pytest

from rig import Sandbox
from rig.dirty_repository import get_denying_rule

# `ahead` and `unmerged` have a commit of their own. `main` and `pushed` equal their upstreams.
SETUP = """
set -eu
commit() { echo $1 > $1.txt; git add .; git commit -qm $1; }
commit base
git init -q --bare -b main ../origin.git && git remote add origin ../origin.git
git push -qu origin main && git branch merged
git checkout -qb pushed main && commit pushed && git push -qu origin pushed
git push -q origin pushed:remote-only
git checkout -qb ahead main && git push -qu origin ahead && commit ahead
git checkout -qb unmerged main && commit unmerged
"""
DELETE_GONE_BRANCHES = (
    "git fetch -p && git branch -vv | grep ': gone]' | awk '{print $1}' | xargs git branch -D"
)


@pytest.fixture(scope="module")
def branches():
    with Sandbox() as sandbox:
        sandbox.run("sh", "-c", SETUP).check_returncode()
        yield sandbox


@pytest.mark.parametrize(
    ("current_branch", "command", "is_denied"),
    [
        ("pushed", "git checkout ahead && git reset --hard origin/ahead", True),
        ("pushed", "git fetch && git switch ahead && git reset --hard @{u}", True),
        ("pushed", "git checkout ahead; git reset --hard origin/ahead", True),
        ("pushed", 'git checkout "$(./pick)" && git reset --hard origin/main', True),
        ("pushed", "gh pr checkout 7 && git reset --hard origin/main", True),
        ("pushed", "git rebase main ahead && git reset --hard origin/main", True),
        ("ahead", "git switch main && git switch - && git reset --hard @{u}", True),
        ("ahead", "git checkout main; git reset --hard origin/main", True),
        ("ahead", "git checkout base.txt && git reset --hard origin/main", True),
        ("ahead", "git checkout main -- base.txt && git reset --hard origin/main", True),
        ("ahead", "git reset --keep origin/main", True),
        ("ahead", "git reset --merge HEAD~1", True),
        ("ahead", "git push; git reset --hard origin/main", True),
        ("ahead", "git push -n && git reset --hard origin/main", True),
        ("ahead", "git branch a && git branch -d a && git reset --hard HEAD~1", True),
        ("ahead", "make && git branch a; git reset --hard HEAD~1", True),
        ("main", "git push && git commit -am x && git reset --hard origin/main", True),
        ("ahead", "git checkout main && git reset --hard origin/main", False),
        ("unmerged", "git fetch && git switch main && git reset --hard @{u}", False),
        ("ahead", "git checkout -b new && git reset --hard origin/main", False),
        ("ahead", "git checkout --detach && git reset --hard origin/main", False),
        ("ahead", "git checkout remote-only && git reset --hard origin/remote-only", False),
        ("ahead", "git branch backup; git reset --hard HEAD~1", False),
        ("ahead", "git branch backup-$(date +%s) && git reset --hard HEAD~1", False),
        ("ahead", "git tag -a v1 -m x && git reset --hard HEAD~1", False),
        ("ahead", "git reset --merge", False),
        ("pushed", "git reset --keep origin/main", False),
        ("pushed", "git checkout main; git pull; git reset --hard origin/main", False),
        (
            "main",
            "git add -A && git commit -m x && git push && git reset --hard origin/main",
            False,
        ),
    ],
)
def test_a_reset_is_judged_on_the_branch_that_it_moves(
    branches, current_branch, command, is_denied
):
    branches.git("checkout", current_branch)
    assert get_denying_rule(branches, command) == ("reset-hard" if is_denied else "")


@pytest.mark.parametrize(
    ("current_branch", "command", "is_denied"),
    [
        ("main", "git commit -am wip && git checkout -B main origin/main", True),
        ("main", "git switch -c t && git commit -am x && git switch - && git branch -D t", True),
        ("main", "git commit -am wip && git update-ref HEAD HEAD~1", True),
        ("unmerged", "git checkout main && git branch -D -", True),
        ("unmerged", "git checkout main && git branch -D @{-1}", True),
        ("main", "git branch -m unmerged old && git branch -D old", True),
        ("main", "git branch -d unmerged || git branch -D unmerged", True),
        ("main", "git push origin unmerged; git branch -D unmerged", True),
        ("main", "git push origin main && git branch -D unmerged", True),
        ("main", "git merge --squash unmerged && git branch -D unmerged", True),
        (
            "main",
            "git merge --squash unmerged && git reset && git commit -m x && git branch -D unmerged",
            True,
        ),
        ("main", "git branch backup unmerged && git branch -D unmerged backup", True),
        ("main", "git branch backup unmerged~1 && git branch -D unmerged", True),
        ("main", "git tag a unmerged && git tag -d a && git branch -D unmerged", True),
        ("main", "git remote remove origin && git branch -D pushed", True),
        ("main", "gh repo sync --force -b ahead", True),
        ("main", DELETE_GONE_BRANCHES, True),
        ("main", "git push origin unmerged && git branch -D unmerged", False),
        ("main", "git push origin unmerged:archive && git branch -D unmerged", False),
        ("main", "git merge --squash unmerged && git commit -m x && git branch -D unmerged", False),
        ("main", "git branch backup unmerged && git branch -D unmerged", False),
        ("main", "git tag backup unmerged && git branch -D unmerged", False),
        ("unmerged", "git checkout main && git merge - && git branch -D unmerged", False),
        ("merged", "git checkout main && git branch -D -", False),
        ("main", "git checkout -b t && git checkout main && git branch -D t", False),
        ("main", "git commit -am x && git branch -M trunk", False),
        ("main", "git commit -am x && git checkout -B main", False),
        ("main", "gh repo sync --force", False),
    ],
)
def test_a_branch_is_judged_with_the_commits_that_the_line_gives_it(
    branches, current_branch, command, is_denied
):
    branches.git("checkout", current_branch)
    assert get_denying_rule(branches, command) == ("branch-delete" if is_denied else "")


def test_the_previous_branch_comes_from_the_reflog(branches):
    for previous_branch, expected_rule in (("unmerged", "branch-delete"), ("merged", "")):
        branches.git("checkout", previous_branch)
        branches.git("checkout", "main")
        assert get_denying_rule(branches, "git branch -D -") == expected_rule


def test_branches_of_unknown_name_may_be_deleted_if_all_are_merged(sandbox):
    sandbox.run("sh", "-c", SETUP).check_returncode()
    sandbox.git("checkout", "main")
    sandbox.git("merge", "ahead", "unmerged")
    # The fetch may prune the only other ref to the commit of `pushed`.
    assert get_denying_rule(sandbox, DELETE_GONE_BRANCHES) == "branch-delete"
    sandbox.git("merge", "pushed")
    assert get_denying_rule(sandbox, DELETE_GONE_BRANCHES) == ""


def test_a_line_with_too_many_possible_states_is_denied(branches):
    branches.git("checkout", "main")
    line = "".join(f"git branch b{number} main; " for number in range(10)) + "git branch -D merged"
    assert get_denying_rule(branches, line) == "branch-delete"
