"""An import reads the whole text of a record, or says which field it cannot read."""

import json

import pytest


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ({"slug": "a", "title": "A", "content": "The text"}, "content"),
        ({"title": "A", "body": "", "source": "wiki", "Text": "The whole text"}, "Text"),
        ({"title": "A", "description": "The text"}, "description"),
        ({"title": "A", "steps": ["one", "two"]}, "steps"),
        ({"id": "7", "memory": "The text"}, "memory"),
    ],
)
def test_a_row_with_its_text_in_another_field_is_refused(memory, sandbox, row, field):
    result = sandbox.belay("memory", "import", sandbox.write("rows.jsonl", json.dumps(row)))

    assert result.returncode == 1
    assert f"rows.jsonl:1: it has no `body`, and `{field}` is not read" in result.stderr
    assert memory.slugs() == set()


def test_extra_fields_and_rows_with_only_a_title_are_accepted(memory, sandbox):
    rows = [
        {"slug": "a", "title": "A", "body": "The text", "source": "wiki"},
        {"slug": "b", "title": "Use pnpm", "id": "row-2", "kind": "feedback", "votes": 1234},
    ]
    memory.run("import", sandbox.write("rows.jsonl", "\n".join(map(json.dumps, rows))))

    assert memory.slugs() == {"a", "b"}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "description",
    [
        "Use when deploying. Keywords: ship",
        'Triggers on: "release", "tag" # and more',
        "Use when releasing.\n  Examples: cut a tag, publish",
        "`make ship` wraps it: see below",
        "[beta] Ships the build",
        '"Ship it" means: deploy',
        "Use for:",
    ],
)
def test_a_skill_with_a_loose_description_is_imported_whole(memory, sandbox, description, newline):
    text = f"---\nname: ship\ndescription: {description}\ntags: [ops]\n---\n\nRun make ship\n"
    file = sandbox.write("skills/ship/SKILL.md", "")
    file.write_bytes(text.replace("\n", newline).encode())

    memory.run("import", "skills")

    record = memory.show("ship")
    assert record["title"] == " ".join(description.split())
    assert (record["kind"], record["tags"], record["body"]) == ("skill", ["ops"], "Run make ship")


def test_a_no_break_space_after_a_key_is_a_space(memory, sandbox):
    text = "---\nname: ship\ndescription:\u00a0Note:\u00a0ship it\n---\n\nRun make ship\n"

    memory.run("import", sandbox.write("SKILL.md", text))

    assert memory.show("ship")["title"] == "Note:\u00a0ship it"
