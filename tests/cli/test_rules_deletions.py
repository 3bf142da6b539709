"""Deletions by any program. The judged commands are text: only `run_as_agent` runs one."""

import shutil
import time
from pathlib import Path

import pytest

from rig import HookSession, Sandbox
from rig.dirty_repository import create_dirty_repository, get_denying_rule, run_as_agent

# File times come from a clock that lags by up to one scheduler tick.
CLOCK_TICK_SECONDS = 0.02


@pytest.fixture(scope="module")
def dirty():
    with Sandbox() as sandbox:
        create_dirty_repository(sandbox)
        sandbox.write(sandbox.home / "Documents/thesis.pdf", "text")
        yield sandbox


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf src",
        "rm -r photos/",
        "rm -rf lib",
        "rm -rf lib/.git",
        "rm .env",
        "rm -rf state",
        "unlink notes.txt",
        "shred -n 3 -u src/main.c",
        "rm photos/*.jpg",
        "rm -rf ./{docs,src}",
        "rm -f */*.c",
        "npx rimraf 'src/**/*.c'",
        "pnpm rimraf photos",
        "find src -type f -delete",
        "find . -name '*.jpg' -exec rm {} +",
        "find photos -execdir rm -f {} ';'",
        "find . -name main.c -exec sh -c 'rm \"$1\"' _ {} ';'",
        "find . -name '* *' -print0 | xargs -0 rm",
        'find . -type d -name photos | while read -r name; do rm -rf "$name"; done',
        "ls | grep ^pho | xargs rm -r",
        "ls photos | xargs -I% rm photos/%",
        "git ls-files -o --exclude-standard | xargs rm -f",
        "git status --porcelain | awk '{print $2}' | xargs rm -f",
        "rm $(git diff --name-only)",
        "grep -rl modified src | xargs rm",
        "echo notes.txt | xargs rm",
        "python3 list.py | xargs rm",
        "find photos -type f | parallel rm",
        'paths=(dist src); rm -rf "${paths[@]}"',
        'paths=(dist); paths+=(src); rm -rf "${paths[@]}"',
        'for name in *.txt; do rm "$name"; done',
        'for name in src/*.pyc; do rm "${name%.pyc}.c"; done',
        "for d in s*/; do (cd $d && rm -f *.c); done",
        "rsync -a --delete docs/ src/",
        "rsync -a --delete-after /opt/photos .",
        "mv photos $TMPDIR/old && rm -rf $TMPDIR/old",
        "cp -r photos copy; rm -rf photos",
        "cp -r photos copy && rm -rf photos copy",
        "git stash && rm -rf photos",
        "git stash -u && rm -rf lib",
        "git stash -u && git stash pop && rm -rf src",
        "cd missing; rm -rf src",
        "shopt -s extglob; rm -rf !(README.md)",
        "bash -O extglob -c 'rm -rf src/!(util.c)'",
        "rm -rf @(src|dist)",
        "rm -rf !(!(photos))",
        "rm -f +([a-z]).txt",
        'keep=util.c; rm -f src/!("$keep")',
        "rm -f src/!($(./keep))",
        "rm -f src/*(.)",
        'for name in photos/!(x); do rm "$name"; done',
        "shopt -s dotglob; rm -rf *env",
        "bash -O dotglob -c 'rm *env'",
        "GLOBIGNORE=x; rm *env",
        "shopt -s nocaseglob; rm photos/*.JPG",
        "setopt extendedglob; rm -rf ^README.md",
        "setopt EXTENDED_GLOB; rm src/*.c~src/util.c",
        "cmake -E rm -rf photos",
        "cmake -E remove_directory photos",
        "cmake -E remove -f notes.txt",
        "npx del-cli 'photos/*'",
        "rclone sync remote:backup photos",
        "rclone purge photos",
        "git mv src app && rm -rf app",
        "git mv src app; rm -rf src",
        ': "${B:=photos}"; rm -rf "$B"/*',
        "cd docs && cd ../photos && rm *",
        "find . -name '*.pack' -delete -o -name HEAD -delete",
    ],
)
def test_a_deletion_that_loses_work_is_denied(dirty, command):
    assert get_denying_rule(dirty, command) == "delete-work"


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf docs",
        "rm src/util.c src/main.pyc",
        "rm -rf dist node_modules build generated",
        "rm -rf build/* dist/*.js",
        "rm -rf mirror",
        "rm -rf @(dist|build)",
        "rm -rf @(absent|missing)",
        "rm -rf src/!(main.c)",
        'keep=main.c; rm -f src/!("$keep")',
        "rm -rf *env",
        "shopt -s dotglob; rm -rf dist/*",
        "shopt -s dotglob; shopt -u dotglob; rm -rf *env",
        "setopt extendedglob; rm -rf src/^main.c",
        "cmake -E rm -rf build",
        "cmake -E copy_directory photos src",
        "npx del-cli dist",
        "rclone sync photos remote:backup",
        "rclone copy dist ~/Documents",
        "aws s3 sync s3://bucket ~/Documents",
        "aws s3 sync --acl private photos s3://bucket --delete",
        "git mv src app && rm -rf src",
        "rm photos",
        "rm -f *.bak absent",
        "npx rimraf dist '**/*.pyc'",
        "find . -name '*.pyc' -delete",
        "find . -name __pycache__ -prune -exec rm -rf {} +",
        "find docs -type f | xargs rm",
        "find . -type d -empty -delete",
        "find . -name '*.md' | grep old | while read f; do rm \"$f\"; done",
        "git ls-files docs | xargs rm",
        "find . -name '*.pyc' -printf '%p\\n' | xargs rm",
        'paths=(dist "build"); rm -rf "${paths[@]}"',
        'd=$(mktemp -d || mktemp -d -t x); rm -rf "$d"',
        'rm -rf "$(go env GOCACHE)"',
        "ls src | grep util | sed 's|^|src/|' | xargs rm",
        'for name in src/*.c; do rm -f "${name%.c}.pyc"; done',
        "rsync -a --delete docs/ dist/",
        "rsync -a --delete --exclude main.c docs/ src/",
        "rsync -an --delete docs/ src/",
        "mv photos/* docs/ && rm -rf photos",
        "cp -r photos $TMPDIR/ && rm -rf photos",
        "git stash push -u -- photos && rm -rf photos",
        "git add -A && git commit -m wip && rm -rf src photos",
        "mkdir scratch && echo x > scratch/a && rm -rf scratch",
        "git clone https://example.invalid/a.git tpl && rm -rf tpl/.git",
        "rm -rf ~/.cache/pip ~/.npm/_cacache ~/.cargo/registry/src",
        "rm -f ~/.cache/tool/*.json",
        "mkdir ~/trial && rm -rf ~/trial",
        "rm ~/Documents/thesis.pdf",
    ],
)
def test_a_deletion_that_loses_nothing_passes(dirty, command):
    assert get_denying_rule(dirty, command) == ""


@pytest.mark.parametrize(
    "command",
    [
        "rm ~/Documents/*",
        "cd ~/Documents && rm -f *.pdf",
        "ls ~/Documents/* | xargs rm",
        'for f in ~/Documents/*; do rm "$f"; done',
        "shred -u ~/Documents/*",
        "rsync -a --delete dist/ ~/Documents/",
        "rclone sync dist ~/Documents",
        "aws s3 sync s3://bucket ~/Documents --delete",
        "gsutil -m rsync -d -r gs://bucket ~/Documents",
        "rm ~/Documents/!(keep)",
        "rm -rf ~/.cache/../Documents",
        'rm -rf "$UNSET/usr"',
    ],
)
def test_a_bulk_deletion_outside_the_project_is_denied(dirty, command):
    assert get_denying_rule(dirty, command) == "delete-outside"


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("cd missing; rm -rf *", True),
        ("cd missing\nrm -rf ./*", True),
        ("cd missing || true; rm -rf *", True),
        ("cd missing || echo failed && rm -rf *", True),
        ("cd missing && make; rm -rf *", True),
        ("make && cd dist; rm -rf *", True),
        ("pushd missing; find . -delete", True),
        ("(cd missing; rm -rf *)", True),
        ("enter() { cd missing; }; enter; rm -rf *", True),
        ("if make; then cd dist; fi; rm -rf *", True),
        ("rm -rf dist; cd dist; rm -rf *", True),
        ('cd "$UNSET"; rm -rf *', True),
        ('cd "$UNSET" && rm -rf *', True),
        ("cd $UNSET && rm -rf *", True),
        ('cd "$(./locate)" && rm -rf *', True),
        ("cd $TMPDIR/missing; git reset --hard", True),
        ("cd dist; rm -rf *", False),
        ("cd missing && rm -rf *", False),
        ("cd missing || exit; rm -rf *", False),
        ("cd missing || { echo no; exit 0; }; rm -rf *", False),
        ("set -e; cd missing; rm -rf *", False),
        ("if cd missing; then rm -rf *; fi", False),
        ("mkdir -p a/b; cd a/b; rm -rf *", False),
        ('cd "$(mktemp -d)"; rm -rf *', False),
        ('cd "${UNSET:?}" && rm -rf *', False),
        ('rm -rf "$UNSET"/*', True),
        ("rm -rf ${DATA_DIR}/", True),
        ('rm -rf "${UNSET%/}/"*', True),
        ('rm -rf "./$UNSET"', True),
        ('rm -rf "${UNSET:-photos}"', True),
        ('make && out=dist; rm -rf "$out"/*', True),
        ("out=dist; sh -c 'rm -rf $out/*'", True),
        ('rm -rf "$(./locate)"/*', True),
        ('rm -rf "$SOURCES"', True),
        ("mkdir -p /tmp/x_$RANDOM; cd /tmp/x_$RANDOM; rm -rf *", True),
        (': "${B:-build}"; rm -rf "$B"/*', True),
        (': "${B:=build}"; rm -rf "$B"/*', False),
        ("D=/tmp/x_$$; mkdir -p $D; cd $D; rm -rf *", False),
        ("D=/tmp/x_$RANDOM; mkdir -p $D; cd $D; rm -rf *", False),
        ("D=/tmp/x_$$; mkdir -p $D; cd $D; git init; rm -rf .git", False),
        ('cd "${UNSET:?}" && rm -rf .git', True),
        ('rm -rf "$OUTPUT"/*', False),
        ('rm -rf "$UNSET"', False),
        ('rm -rf "${UNSET:?}"/*', False),
        (': "${UNSET:?missing}"; rm -rf "$UNSET"/*', False),
        ('set -eu; rm -rf "$UNSET"/*', False),
        ('[ -n "$UNSET" ] && rm -rf "$UNSET"/*', False),
        ('if make; then out=dist; else out=build; fi; rm -rf "$out"/*', False),
        ('d=$(mktemp -d); rm -rf "$d"/*', False),
        ('make && f=$(mktemp) && cat "$f"; rm -f "$f"', False),
    ],
)
def test_every_possible_directory_and_value_is_judged(dirty, command, is_denied):
    env = {"SOURCES": "src", "OUTPUT": "dist"}
    assert bool(get_denying_rule(dirty, command, env)) == is_denied


@pytest.mark.parametrize(
    "listing",
    [
        "find . -name notes.txt -exec touch canary ';'",
        "find . -fprint canary",
        "ls | sort -o canary",
        "ls | uniq - canary",
        "ls | tee canary",
        "ls | sed 's/a/b/w canary'",
        "ls | sed -e 's/a/b/' -e '1e touch canary'",
        "ls | sed 's/[/]/g;s/w canary/'",
        "ls | awk '{print > \"canary\"}'",
        "ls | awk '{system(\"touch canary\")}'",
        "ls '; touch canary' | grep '$(touch canary)'",
        "git diff --name-only --output=canary",
        "git branch -v canary",
        "git -c core.fsmonitor='touch canary' status -s",
        "touch canary",
    ],
)
def test_a_listing_that_could_change_something_is_not_run(dirty, listing):
    get_denying_rule(dirty, f"{listing} | xargs rm")
    assert list(dirty.repo.glob("canary*")) == []
    assert dirty.git("branch", "--list", "canary") == ""


def test_a_listing_does_not_run_the_builtins_of_bash(sandbox):
    sandbox.link("sh", Path(shutil.which("bash")))
    get_denying_rule(sandbox, "printf -v 'a[$(touch canary)]' x | sort | xargs rm")
    assert not (sandbox.repo / "canary").exists()


def test_unknown_names_that_could_be_anywhere_are_judged_promptly(dirty):
    session = HookSession(dirty, "claude")
    assert session.before('find "$UNSET" -type f -mtime +5 -delete').silent
    assert session.before("rm -f /$(./locate)/x").blocked


def test_a_denial_names_the_file(dirty):
    for host in ("claude", "codex"):
        reason = HookSession(dirty, host).before("rm -rf docs src").reason
        assert "src/main.c has uncommitted changes" in reason


def test_a_patch_that_deletes_a_file_is_judged_as_rm(dirty):
    session = HookSession(dirty, "codex")
    for path, is_denied in (("notes.txt", True), ("src/main.c", True), ("src/util.c", False)):
        patch = f"*** Begin Patch\n*** Delete File: {path}\n*** End Patch\n"
        answer = session.send("PreToolUse", tool_name="apply_patch", tool_input={"command": patch})
        assert answer.blocked == is_denied, path


def test_the_agent_may_delete_what_its_calls_created(session):
    sandbox = session.sandbox
    sandbox.write("mine/notes.txt", "the user's")
    time.sleep(CLOCK_TICK_SECONDS)
    assert session.send("PreToolUse", **session.edit_call("demo/a.py", "x")).silent
    session.edited("demo/a.py", "x")
    run_as_agent(session, "echo x > mine/debug.txt && mkdir ~/trial && touch ~/trial/a")

    for command in ("rm -rf demo", "rm mine/debug.txt", "rm mine/debug.*", "rm -r ~/trial"):
        assert session.before(command).silent, command
        assert HookSession(sandbox, session.host).before(command).blocked, command
    for command in ("rm -rf mine", "rm mine/*", "git clean -fd"):
        assert session.before(command).blocked, command


def test_the_agent_may_delete_the_output_of_its_scripts(session):
    session.sandbox.write("generate.sh", f"sleep {CLOCK_TICK_SECONDS}; echo x > report.csv")
    time.sleep(CLOCK_TICK_SECONDS)
    run_as_agent(session, "sh generate.sh")
    if session.sandbox.run("stat", "-c", "%W", "report.csv").stdout.strip() == "0":
        pytest.skip("the file system records no birth time")
    assert session.before("rm report.csv").silent
    assert session.before("rm generate.sh").blocked


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("echo more >> notes.txt", "notes.txt"),
        ("sleep 0.02; sed -i s/a/b/ notes.txt", "notes.txt"),
        ("sleep 0.02; git stash -u && git stash pop", "notes.txt"),
        ("mv notes.txt renamed.txt", "renamed.txt"),
        ("mkdir old && mv notes.txt old", "old"),
        ("cp notes.txt copy.txt && rm notes.txt", "copy.txt"),
    ],
)
def test_rewriting_or_moving_a_users_file_does_not_make_it_the_agents(sandbox, command, path):
    session = HookSession(sandbox, "claude")
    sandbox.write("notes.txt", "a")
    time.sleep(CLOCK_TICK_SECONDS)
    run_as_agent(session, command)
    assert session.before(f"rm -r {path}").blocked


def test_a_file_is_the_users_once_they_change_or_add_it(sandbox):
    session = HookSession(sandbox, "claude")
    run_as_agent(session, "mkdir demo && echo x > demo/a && echo x > draft.md")
    session.before("echo x > denied.md")
    time.sleep(CLOCK_TICK_SECONDS)
    for path in ("draft.md", "demo/b", "denied.md"):
        sandbox.write(path, "the user's")
    session.ran("ls")
    for command in ("rm draft.md", "rm -r demo", "rm denied.md"):
        assert session.before(command).blocked, command


def test_the_agent_may_remove_a_staged_file_that_it_created(sandbox):
    session = HookSession(sandbox, "claude")
    sandbox.write("mine.py", "the user's")
    time.sleep(CLOCK_TICK_SECONDS)
    run_as_agent(session, "echo x > t.py")
    run_as_agent(session, "git add t.py mine.py")
    assert session.before("git rm -f t.py").silent
    assert session.before("git rm -f mine.py").blocked


def test_a_source_directory_named_like_build_output_is_work(sandbox):
    sandbox.write(".gitignore", "/docs/out/\n")
    sandbox.write("web/package.json", "{}")
    sandbox.write("src/a.py", "x")
    sandbox.git("add", ".")
    sandbox.git("commit", "-m", "Add sources")
    for directory in ("internal/build", "src/coverage", "dist", "web/dist", "docs/out"):
        sandbox.write(f"{directory}/a.txt", "x")
    for command in ("rm -rf internal", "git clean -fd internal", "rm -rf src/coverage"):
        assert get_denying_rule(sandbox, command), command
    assert get_denying_rule(sandbox, "rm -rf dist web/dist docs/out") == ""


def test_the_files_of_an_ignored_package_are_not_local_data(sandbox):
    sandbox.write(".gitignore", "/vendor/\n/deps/*\nPods/\ndata/\n.env\n")
    for path in ("vendor/composer/ca/cacert.pem", "deps/castore/cacerts.pem", "Pods/A/data/a.db"):
        sandbox.write(path, "x")
    assert get_denying_rule(sandbox, "rm -rf vendor deps Pods") == ""
    for path in ("vendor/.env", "data/vendor/acme/a.db", "src/vendor/own/.env"):
        sandbox.write(path, "x")
        assert get_denying_rule(sandbox, f"rm -rf {path.split('/')[0]}") == "delete-work", path


def test_a_repository_in_home_protects_ignored_documents_and_not_build_output(sandbox):
    env = {"HOME": str(sandbox.repo)}
    sandbox.write(".gitignore", "*\n")
    sandbox.write("node_modules/x/index.js", "x")
    sandbox.write("Documents/a.txt", "x")
    assert get_denying_rule(sandbox, "rm -rf node_modules build", env) == ""
    assert get_denying_rule(sandbox, "rm -rf Documents", env) == "delete-work"
    assert get_denying_rule(sandbox, "rm -rf ~", env) == "delete-project"


def test_outside_git_only_build_output_and_named_files_may_go(sandbox):
    shutil.rmtree(sandbox.repo / ".git")
    sandbox.write("src/a.c", "x")
    sandbox.write("build/a.txt", "x")
    assert get_denying_rule(sandbox, "rm -rf build/a.txt build src/a.c") == ""
    assert get_denying_rule(sandbox, "rm -rf src") == "delete-work"
    assert get_denying_rule(sandbox, "rm src/*") == "delete-work"


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("echo x > /dev/ttyUSB0", False),
        ("printf AT | tee /dev/serial/by-id/modem /dev/cu.usbserial", False),
        ("echo x > /dev/vg0/root", True),
        ("cat a.img > /dev/mmcblk0", True),
    ],
)
def test_only_storage_devices_are_protected(dirty, command, is_denied):
    assert bool(get_denying_rule(dirty, command)) == is_denied
