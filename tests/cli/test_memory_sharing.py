"""`belay memory export --shared` writes only approved text, and overwrites no teammate's change."""

import shutil

import pytest


@pytest.fixture(params=["allowed", "not allowed"])
def shared_file(request, memory, sandbox):
    if request.param == "allowed":
        sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    memory.add("deploy", "Run make deploy", "--tag", "ops", trusted=True)
    memory.run("export", "--shared")
    return sandbox.repo / ".belay/memory/deploy.md"


def export(sandbox, *options):
    return sandbox.belay("memory", "export", "--shared", *options)


def edit_and_approve(memory, body):
    memory.as_owner("edit", "deploy", "--body", body)
    memory.as_owner("trust", "--yes", "deploy")


def test_unapproved_records_are_left_out(session, memory, sandbox):
    session.ran("pytest", 1, "ModuleNotFoundError: No module named 'yaml'")
    session.ran("pip install pyyaml")
    session.ran("pytest")
    memory.call("mem_write", slug="guess", title="A guess", body="Perhaps")
    memory.add("reviewed", "Certain", trusted=True)

    assert "Left out 2 unapproved" in export(sandbox).stdout
    assert "memory trust guess" in export(sandbox, "--slug", "guess").stderr
    assert export(sandbox, "--skill", "guess").returncode != 0
    assert sandbox.belay("memory", "export", ".belay/memory/team").returncode != 0
    assert [file.name for file in (sandbox.repo / ".belay/memory").iterdir()] == ["reviewed.md"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("make deploy", "make release"), ('"ops"', '"release"'), ("---\nslug", "<<<<<<< HEAD\nslug")],
)
def test_a_teammates_change_is_a_conflict(memory, sandbox, shared_file, old, new):
    corrected = shared_file.read_text().replace(old, new)
    shared_file.write_text(corrected)
    memory.add("other", "Unrelated", trusted=True)

    result = export(sandbox)

    assert result.returncode == 1
    assert "conflict: .belay/memory/deploy.md" in result.stderr
    assert shared_file.read_text() == corrected
    assert shared_file.with_name("other.md").exists()


def test_a_teammates_revert_is_a_conflict(memory, sandbox, shared_file):
    first_version = shared_file.read_text()
    edit_and_approve(memory, "Run make ship")
    memory.run("export", "--shared")
    shared_file.write_text(first_version)

    assert export(sandbox).returncode == 1
    assert shared_file.read_text() == first_version


@pytest.mark.parametrize(("answer", "expected"), [("a", "make release"), ("r", "make deploy")])
def test_a_review_resolves_a_conflict(memory, sandbox, shared_file, answer, expected):
    shared_file.write_text(shared_file.read_text().replace("make deploy", "make release"))
    memory.run("import", shared_file)
    assert export(sandbox).returncode == 1

    memory.as_owner("review", answer=answer)
    memory.run("export", "--shared")

    assert expected in shared_file.read_text()


@pytest.mark.parametrize("has_base", [True, False])
def test_the_owners_edit_replaces_their_export(memory, sandbox, shared_file, has_base):
    if not has_base:
        [base] = (sandbox.home / ".local").rglob("exported")
        shutil.rmtree(base)
    edit_and_approve(memory, "Run make ship")
    sandbox.write(".belay/memory/pulled.md", "A teammate's new record")

    memory.run("export", "--shared")

    assert "make ship" in shared_file.read_text()


def test_link_accepts_yes(memory):
    other = memory.elsewhere()
    other.add("theirs", "From the other clone")

    memory.as_owner("link", str(other.cwd), "--yes")

    assert memory.slugs() == {"theirs"}


def test_an_edited_skill_is_not_overwritten(memory, sandbox):
    memory.add("deploy", "Run make.")
    export = ("memory", "export", "--skill", "deploy", "skills")
    sandbox.belay(*export).check_returncode()
    memory.run("edit", "deploy", "--body", "Run make twice.")
    sandbox.belay(*export).check_returncode()
    edited = sandbox.read("skills/deploy/SKILL.md") + "Then tag it.\n"
    sandbox.write("skills/deploy/SKILL.md", edited)
    assert "was edited" in sandbox.belay(*export).stderr
    assert sandbox.read("skills/deploy/SKILL.md") == edited


def test_the_parts_of_an_imported_procedure_are_kept(memory, sandbox):
    row = '{"slug": "reset", "title": "Reset", "body": "Rare.", "steps": "Run make reset."}'
    memory.run("import", sandbox.write("rows.jsonl", row))
    assert memory.show("reset")["body"] == "Rare.\n\n**steps:** Run make reset."
