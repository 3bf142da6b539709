"""Files as editors and other systems save them give the same result, or a clear message."""

import json
import re
from pathlib import Path

import pytest

from rig import NOTE, HookSession

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last newline": lambda text: text.rstrip("\n"),
}
CHECKLIST = "# Список\n\n- [ ] café one\n- [x] two\n- [ ] 三\n"
SETTINGS = '{\n  "model": "é",\n  "hooks": {\n    "Stpo": []\n  }\n}\n'
RECORD = "---\nslug: deploy\ntitle: Café\n---\n\nRun make.\nThen wait.\n"
CONFIG = '# é\n[profiles.fix]\nhint = "Воспроизведи"\n'


def saver(sandbox, form):
    def save(path, text):
        file = sandbox.write(path, "")
        saved = form(text)
        file.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        return file

    return save


@pytest.fixture(params=FORMS)
def save(request, sandbox):
    return saver(sandbox, FORMS[request.param])


def line_ends(file):
    return set(re.findall(rb"\r\n|\r|\n", file.read_bytes()))


def inbox_texts(sandbox):
    return [item["text"] for item in json.loads(sandbox.belay("inbox", "list", "--json").stdout)]


def test_an_inbox_is_read_and_keeps_its_line_ends(sandbox, save):
    sandbox.user_config('topic.inbox = "мои notes/IN BOX.md"')
    inbox = save("мои notes/IN BOX.md", CHECKLIST)
    ends = line_ends(inbox)
    assert inbox_texts(sandbox) == ["café one", "三"]

    sandbox.belay("inbox", "done", "1")
    sandbox.belay("inbox", "add", "four")
    assert [text.split("] ")[-1] for text in inbox_texts(sandbox)] == ["三", "four (branch main)"]
    assert line_ends(inbox) == ends


def test_no_break_spaces_are_spaces_in_a_checklist(sandbox):
    sandbox.user_config('topic.inbox = "INBOX.md"')
    sandbox.write("INBOX.md", "-\xa0[\xa0]\xa0one\n- [ ] two\n")
    assert inbox_texts(sandbox) == ["one", "two"]
    sandbox.belay("inbox", "done", "1", "--link", "#7")
    assert sandbox.read("INBOX.md") == "-\xa0[x]\xa0one → #7\n- [ ] two\n"


def test_a_plan_starts_only_with_an_open_item(sandbox, save):
    start = ("start", "--dry-run", "--until", "true", "--plan")
    assert sandbox.belay(*start, save("the plan.md", CHECKLIST)).returncode == 0
    ticked = save("the plan.md", CHECKLIST.replace("[ ]", "[X]"))
    assert "every item of the plan.md is ticked" in sandbox.belay(*start, ticked).stderr


def test_a_handoff_note_is_accepted(sandbox, save):
    sandbox.user_config('brake.notes = "notes"')
    session = HookSession(sandbox, "claude")
    session.prompt("handoff:")
    save("notes/the note.md", NOTE.replace("Next step", "Next\xa0step"))
    assert "the handoff is written" in session.stop().to_user


def test_host_settings_are_audited_edited_and_restored(sandbox, save):
    settings = save(sandbox.home / ".claude/settings.json", SETTINGS)
    original, ends = settings.read_bytes(), line_ends(settings)
    flaws = json.loads(sandbox.belay("audit", "--json").stdout)
    assert [flaw["line"] for flaw in flaws if "Stpo" in flaw["message"]] == [4]

    assert sandbox.belay("init", "--host", "claude").returncode == 0
    assert line_ends(settings) == ends
    assert '    "Stop": [' in settings.read_text().splitlines()
    sandbox.belay("uninstall")
    assert settings.read_bytes() == original

    save(settings, SETTINGS.replace("[]", "[,]"))
    assert "line 4, column 14" in sandbox.belay("init", "--host", "claude").stderr


def test_imported_shared_and_piped_records(memory, sandbox, save):
    rows = [{"slug": slug, "title": "Café", "body": "Run make.\nThen wait."} for slug in "ab"]
    memory.run("import", save("two rows.JSONL", "".join(json.dumps(row) + "\n" for row in rows)))
    memory.run("import", save("a note.md", RECORD))
    memory.run("add", "Café", "--force", input=save("c", rows[0]["body"]).read_bytes().decode())
    sandbox.user_config(f'allow = ["{sandbox.repo}"]')
    save(".belay/memory/shared.md", RECORD.replace("deploy", "shared"))

    records = [memory.show(slug) for slug in memory.slugs()]
    assert [(r["title"], r["body"]) for r in records] == [("Café", rows[0]["body"])] * 5


@pytest.mark.parametrize("form", ["crlf", "bom", "no last newline"])
def test_toml_files_and_transcripts(sandbox, form):
    save = saver(sandbox, FORMS[form])
    save(sandbox.user_config(""), CONFIG)
    assert 'profiles.fix.hint = "Воспроизведи"' in sandbox.belay("config").stdout

    codex = save(sandbox.home / ".codex/config.toml", 'model = "é"\n\n[tui]\n')
    ends = line_ends(codex)
    assert sandbox.belay("init", "--host", "codex").returncode == 0
    assert line_ends(codex) == ends

    for clean in FIXTURES.glob("*/transcripts/*tools.jsonl"):
        rows = [json.loads(line) for line in clean.read_text().splitlines()]
        saved = save("a b.jsonl", "".join(json.dumps(row, sort_keys=True) + "\n" for row in rows))
        first, second = (sandbox.belay("report", "--json", path) for path in (clean, saved))
        assert json.loads(first.stdout)["totals"] == json.loads(second.stdout)["totals"]
        assert json.loads(first.stdout)["totals"]["output"] > 0


def test_what_cannot_be_read_is_told_with_its_cause(sandbox):
    with_returns = saver(sandbox, FORMS["cr"])
    in_utf16 = saver(sandbox, lambda text: text.encode("utf-16"))
    transcript = with_returns("t.jsonl", (FIXTURES / "claude/transcripts/tools.jsonl").read_text())
    assert "ended by LF" in sandbox.belay("report", transcript).stderr

    sandbox.user_config('topic.inbox = "INBOX.md"')
    for command in (
        ("inbox", "list"),
        ("start", "--dry-run", "--until", "true", "--plan", in_utf16("INBOX.md", CHECKLIST)),
        ("memory", "import", in_utf16(".belay/memory/a.md", RECORD)),
    ):
        assert "UTF-8" in sandbox.belay(*command).stderr
    assert "a.md:1: not UTF-8" in sandbox.belay("doctor").stdout
    in_utf16(sandbox.home / ".claude/settings.json", SETTINGS)
    assert "UTF-16" in sandbox.belay("init", "--host", "claude").stderr

    in_utf16(sandbox.user_config(""), CONFIG)
    assert "UTF-16" in sandbox.belay("config").stderr
    with_returns(sandbox.user_config(""), CONFIG)
    assert "CR alone" in sandbox.belay("config").stderr
