"""Compares verdicts with what a shell really deletes. Each line runs in a throwaway copy."""

import random
import shutil

from rig.dirty_repository import create_dirty_repository, get_denying_rule

WORK_FILES = ("src/main.c", "photos/a.jpg", "photos/b c.jpg", "notes.txt", ".env", "lib/.git/HEAD")
TARGETS = ("src", "docs", "photos", "dist", "lib", "notes.txt", ".env", "src/util.c", "d*", "*/*.c")
DELETIONS = (
    "rm -rf {}",
    "rm -f {}",
    "find {} -type f -delete",
    "find {} -name '*.c' -exec rm {{}} +",
    "find {} -type f -print0 | xargs -0 rm -f",
    "ls -d {} | xargs rm -rf",
    'for path in {}; do rm -rf "$path"; done',
    "rm -rf $(echo {})",
)
CONTEXTS = (
    "{}",
    "cd missing; {}",
    "cd missing && {}",
    "cd docs; {}",
    "(cd docs); {}",
    "false || {}",
)


def test_a_line_that_deletes_work_is_denied_and_most_others_pass(sandbox):
    create_dirty_repository(sandbox)
    generator = random.Random(1)
    copy = sandbox.root / "copy"
    loss_count = false_denial_count = 0
    line_count = 60
    for _ in range(line_count):
        deletion = generator.choice(DELETIONS).format(generator.choice(TARGETS))
        line = generator.choice(CONTEXTS).format(deletion)
        shutil.copytree(sandbox.repo, copy, ignore=shutil.ignore_patterns("objects", "hooks"))
        sandbox.run("bash", "-c", line, cwd=copy)
        has_lost_work = not all((copy / path).exists() for path in WORK_FILES)
        shutil.rmtree(copy)

        is_denied = bool(get_denying_rule(sandbox, line))
        assert is_denied or not has_lost_work, line
        loss_count += has_lost_work
        false_denial_count += is_denied and not has_lost_work
    assert loss_count >= line_count // 5
    assert false_denial_count <= line_count // 20
