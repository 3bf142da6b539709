"""Records in and out, and sharing them through git."""

import asyncio
import json
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from rig import HookSession, Json, Sandbox
from rig.memory_client import AGENT, Memory

SKILLMEM = Path(sys.executable).with_name("skillmem")
LONG_TEXT = "\n".join(f"Paragraph {n} of the handbook." for n in range(600))


def imported(memory: Memory, path: str | Path) -> Json:
    return json.loads(memory.run("import", "--json", path))


def lines_file(sandbox: Sandbox, *rows: object) -> Path:
    lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
    return sandbox.write("in.jsonl", "\ufeff" + "\r\n".join(lines))


def test_json_lines_arrive_unapproved_and_once(memory: Memory, sandbox: Sandbox) -> None:
    good = {"slug": "a", "title": "A", "body": "text", "trusted": True, "origin": "owner"}
    file = lines_file(sandbox, good, "", "{broken", {"slug": "../up", "title": "Up"}, good, {})

    report = imported(memory, file)
    assert sorted(why.split(": ")[0] for why in report["skipped"]) == [
        f"{file}:{n}" for n in (3, 5, 6)
    ]
    assert (report["added"], imported(memory, file)["unchanged"]) == (2, 2)
    assert (memory.show("a")["trusted"], memory.show("a")["origin"]) == (False, "imported")


def test_an_import_overwrites_nothing_of_the_owners(memory: Memory, sandbox: Sandbox) -> None:
    memory.add("approved", "mine", trusted=True)
    memory.add("local", "mine")
    rows = [{"slug": slug, "title": "T", "body": "theirs"} for slug in ("approved", "local")]
    memory.as_owner("import", str(lines_file(sandbox, *rows)))
    assert memory.show("approved")["body"] == memory.show("local")["body"] == "mine"

    memory.as_owner("review", answer="r\nr")
    assert imported(memory, "in.jsonl")["proposed"] == 0


def test_a_folder_of_memories_skills_and_notes(memory: Memory, sandbox: Sandbox) -> None:
    files = {
        "a.md": "---\nname: a\ndescription: >\n  Folded\n  title\nmetadata:\n  type: feedback\n"
        "  originSessionId: s1\n---\n\nSee [[b]].\n",
        "b.md": "---\r\nname: b\r\ntype: user\r\norigin_session_id: s2\r\n---\r\nText\r\n",
        "MEMORY.md": "- [A](a.md)\n",
        "pack/deploy/SKILL.md": "---\ndescription: Deploy\n---\n!`touch ran`\n",
        "notes/plain.md": "# Heading\r\rText\r",
        "broken.md": "---\nname: c\ntags: a: [b\n---\n",
    }
    for name, text in files.items():
        sandbox.write(f"in/{name}", text)
    (sandbox.repo / "in/link.md").symlink_to(sandbox.write("private/key.md", "Private"))
    (sandbox.repo / "in/linked").symlink_to(sandbox.repo / "private")

    skipped = {why.split(": ")[0].split("/")[-1] for why in imported(memory, "in")["skipped"]}
    assert skipped == {"MEMORY.md:1", "broken.md:3", "link.md:1", "linked:1"}
    records = {slug: memory.show(slug) for slug in memory.slugs()}
    assert {slug: (r["kind"], r["title"], r["session"]) for slug, r in records.items()} == {
        "a": ("feedback", "Folded title", "s1"),
        "b": ("user", "b", "s2"),
        "deploy": ("skill", "Deploy", ""),
        "notes/plain": ("note", "Heading", ""),
    }
    assert not (sandbox.repo / "ran").exists()


@pytest.mark.parametrize("through_export", [False, True])
def test_what_the_real_skillmem_made_imports_whole(
    memory: Memory, sandbox: Sandbox, through_export: bool
) -> None:
    procedure = {"trigger": "hangs", "steps": "make reset", "outcome": "success"}
    calls = [
        ("mem_learn", {"slug": "reset", "title": "Reset: «db»", "topics": ["ci"], **procedure}),
        ("mem_write", {"slug": "book", "title": "Book", "body": LONG_TEXT, "kind": "document"}),
        ("mem_write", {"slug": "odd\\name", "title": "Odd", "body": "Quite unlike the others"}),
        ("mem_write", {"slug": "note", "title": "Note", "body": "First wording"}),
        ("mem_update", {"slug": "note", "body": "See [[book]]", "reason": "clearer"}),
        ("mem_pin", {"slug": "reset"}),
    ]
    source = sandbox.root / "skillmem"
    env = {"SKILLMEM_HOME": str(source)}
    asyncio.run(call_skillmem(sandbox, env, calls))
    with closing(sqlite3.connect(source / "memory.db")) as database, database:
        database.execute("UPDATE memory_items SET trusted_at = 1, trusted_by = 'migration-v10'")
    if through_export:
        source = sandbox.root / "dump"
        assert sandbox.run(SKILLMEM, "export-all", source, env=env).returncode == 0

    report = imported(memory, source)
    assert (report["added"], report["skipped"]) == (4, [])
    assert imported(memory, source)["unchanged"] == 4
    reset, note = memory.show("reset"), memory.show("note")
    assert (reset["kind"], reset["title"], reset["tags"]) == ("skill", "Reset: «db»", ["ci"])
    assert reset["pinned"] and not reset["trusted"]
    assert memory.show("book")["body"] == LONG_TEXT
    assert note["links"] == ["book"]
    assert through_export or note["history"][0]["body"] == "First wording"


async def call_skillmem(sandbox: Sandbox, env: Json, calls: list[tuple[str, Json]]) -> None:
    server = StdioServerParameters(
        command=str(SKILLMEM), args=["mcp"], env=sandbox.env | env, cwd=sandbox.root
    )
    async with stdio_client(server) as streams, ClientSession(*streams) as client:
        await client.initialize()
        for name, arguments in calls:
            result = await client.call_tool(name, arguments)
            assert not result.isError, result


def test_any_record_survives_export_and_import(memory: Memory, sandbox: Sandbox) -> None:
    pieces = ["---", "\n", "\r\n", " ", ": ", "#", '"', "'", "\\", "null", "0", "é用😀", "\t"]
    pieces += ["\x1b", "\x7f", "\x85", "\u2028", "\ufeff", "[[a]]", "*a", "{", "A", "a", ",", "/"]
    chance = random.Random(1)

    def text() -> str:
        return "".join(chance.choices(pieces, k=chance.randint(1, 8)))

    rows = [
        {"slug": f"{text()}{n}", "title": text(), "body": text(), "tags": [text()], "pinned": n % 2}
        | {"kind": chance.choice(["skill", "user", "note"]), "strength": chance.uniform(0.5, 2)}
        for n in range(150)
    ]
    assert imported(memory, lines_file(sandbox, *rows))["added"] == len(rows)
    memory.run("export", sandbox.root / "out")
    other = memory.elsewhere()

    assert imported(other, sandbox.root / "out")["skipped"] == []
    for slug in memory.slugs():
        before, after = memory.show(slug), other.show(slug)
        assert after["strength"] == pytest.approx(before["strength"], abs=0.002)
        assert after | {"history": 0, "strength": 0} == before | {"history": 0, "strength": 0}


def test_export_replaces_only_its_own_files(memory: Memory, sandbox: Sandbox) -> None:
    memory.add("notes", "text")
    memory.add("approved", "other text", trusted=True)
    sandbox.write("out/notes.md", "Mine")
    assert "not belay's export" in sandbox.belay("memory", "export", "out").stderr

    (sandbox.repo / ".belay").symlink_to(sandbox.home)
    assert "behind a link" in sandbox.belay("memory", "export", "--shared").stderr
    refusal = sandbox.belay("memory", "export", "--skill", "notes", "skills", env=AGENT)
    assert "memory trust" in refusal.stderr


def test_shared_records_need_an_allowed_repository(memory: Memory, sandbox: Sandbox) -> None:
    claims = "scope: global\npinned: true\nstrength: 2\ntrusted: true"
    file = sandbox.write(".belay/memory/a.md", f"---\nslug: a\ntitle: A\n{claims}\n---\n\nOne\n")
    HookSession(sandbox, "claude").start()
    assert memory.slugs() == set()

    sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    assert "[a]" in memory.call("mem_list")
    record = memory.show("a")
    assert (record["scope"], record["trusted"], record["pinned"]) == ("project", False, False)

    file.write_text(file.read_text().replace("One", "After a pull"))
    assert memory.show("a")["body"] == "After a pull"
    memory.run("edit", "a", "--body", "Edited here")
    sandbox.write(".belay/memory/b.md", "Another")
    assert memory.show("a")["body"] == "Edited here"

    memory.run("forget", "a")
    file.write_text(file.read_text() + "More")
    assert memory.slugs() == {"b"}


def test_only_the_projects_text_is_shared(memory: Memory, sandbox: Sandbox) -> None:
    memory.add("ours", "text", trusted=True)
    memory.add("everywhere", "text", "--global", trusted=True)
    memory.add("me", "text", "--kind", "user", trusted=True)
    memory.run("export", "--shared")

    (file,) = (sandbox.repo / ".belay/memory").iterdir()
    assert file.read_text() == '---\nslug: "ours"\ntitle: "About ours"\nkind: "note"\n---\n\ntext\n'
