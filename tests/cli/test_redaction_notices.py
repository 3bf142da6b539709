"""The author of a text is told when a secret in it is redacted, and only then."""

import json

import pytest

ONE_SECRET = "1 value looked like a secret and was stored as [redacted]."
SECRET_TEXT = "the staging password is Walrus2031"
PLAIN_TEXT = "export TOKEN_LIMIT=4096 before the run"
CASES = pytest.mark.parametrize(("text", "is_secret"), [(SECRET_TEXT, True), (PLAIN_TEXT, False)])


@CASES
def test_memory_add_and_edit(memory, text, is_secret):
    added = memory.sandbox.belay("memory", "add", "Staging", "--body", text, "--json")
    edited = memory.sandbox.belay("memory", "edit", "staging", "--body", f"Note: {text}")

    assert (ONE_SECRET in added.stderr) == (ONE_SECRET in edited.stderr) == is_secret
    assert json.loads(added.stdout)["redacted"] == int(is_secret)
    assert (text in memory.show("staging")["body"]) != is_secret


@CASES
def test_mcp_tools(memory, text, is_secret):
    replies = [
        memory.call("mem_write", slug="a", title="Staging", body=text),
        memory.call("mem_update", slug="a", body=f"Note: {text}", reason="clearer"),
        memory.call(
            "mem_learn",
            slug="b",
            title="Deploy",
            trigger="a release",
            steps=text,
            outcome="success",
            check_conflicts=False,
        ),
    ]

    assert [ONE_SECRET in reply for reply in replies] == [is_secret] * 3


def test_import_names_each_redacted_row(sandbox):
    bodies = [PLAIN_TEXT, "DB_PASS=otter and --client-secret Zx81kQp0Lm; pw=Otter77"]
    rows = [json.dumps({"title": f"Row {i}", "body": body}) for i, body in enumerate(bodies)]

    result = sandbox.belay("memory", "import", sandbox.write("rows.jsonl", "\n".join(rows)))

    [notice] = result.stderr.splitlines()
    assert "rows.jsonl:2: 3 values looked like secrets" in notice


@CASES
def test_parking(session, text, is_secret):
    sandbox = session.sandbox
    messages = [
        session.prompt(f"park: {text}").to_user,
        sandbox.belay("inbox", "add", text).stderr,
        sandbox.belay("inbox", "done", "1", "--link", text).stderr,
    ]

    assert [ONE_SECRET in message for message in messages] == [is_secret] * 3
