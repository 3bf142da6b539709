"""The failure breaker and the evidence gate on the real hosts."""

import json
import sys
from pathlib import Path

from rig import edit_file, raw, say, shell, write_file

FAILING = "sh ./flaky.sh"
SERVER = Path(__file__).parents[1] / "fixtures/failing_mcp_server.py"


def requests_with(host, text):
    return [number for number, request in enumerate(host.model.requests) if text in request.newest]


def test_a_retry_loop_is_advised_denied_and_lifted_by_an_edit(wired, sandbox):
    sandbox.write("flaky.sh", "echo ran >> runs.log; echo port is taken >&2; exit 3\n")
    wired.model.script(
        *[shell(FAILING)] * 6, write_file("port.cfg", "81\n"), shell(FAILING), say("Bye.")
    )
    wired.headless("Start the server")

    assert requests_with(wired, "has failed 3 times") == [3]
    assert requests_with(wired, "> port is taken") == [3, 5]
    assert requests_with(wired, "so it was not run") == [6]
    results = "\n".join(request.newest for request in wired.model.requests[1:])
    assert sandbox.read("runs.log") == "ran\n" * 6, results


def test_failed_edits_are_counted(wired, sandbox):
    wired.model.script(
        write_file("a.txt", "one\n"), *[edit_file("a.txt", "absent", "two")] * 6, say("Bye.")
    )
    wired.headless("Edit it")

    assert len(requests_with(wired, "has failed 3 times")) == 1
    assert bool(requests_with(wired, "so it was not run")) == (wired.name == "codex")


def test_failed_mcp_calls_are_counted(wired, sandbox):
    arguments = [str(SERVER), str(sandbox.root / "calls.log")]
    if wired.name == "claude":
        server = {"command": sys.executable, "args": arguments, "alwaysLoad": True}
        flags = [
            "--mcp-config",
            json.dumps({"mcpServers": {"db": server}}),
            "--allowedTools=mcp__db",
        ]
        call = raw({"type": "tool_use", "name": "mcp__db__query", "input": {}})
    else:
        server = f'{{command="{sys.executable}",args={json.dumps(arguments)},required=true}}'
        flags = ["-c", f"mcp_servers.db={server}"]
        script = "text(await tools.mcp__db__query({}));"
        call = raw({"type": "custom_tool_call", "name": "exec", "input": script})
    wired.model.script(*[call] * 6, say("Bye."))
    wired.headless("Query it", *flags)

    assert requests_with(wired, "> no such table")
    assert requests_with(wired, "so it was not run") == [6]
    assert sandbox.read(sandbox.root / "calls.log") == "call\n" * 5


def test_a_guess_is_sent_back_until_a_check_has_passed(wired, sandbox):
    sandbox.write("test.sh", "exit 0\n")
    wired.model.script(
        write_file("a.c", "int a;\n"),
        say("This should work."),
        shell("sh test.sh"),
        say("Tests pass."),
    )
    wired.headless("Add a")

    assert requests_with(wired, "no check has passed since the last edit (a.c)") == [2]
    assert len(wired.model.requests) == 4


def test_a_false_claim_after_a_generator_and_a_failed_run_is_sent_back(wired, sandbox):
    sandbox.write("generate.sh", "echo 'int a;' > table.c\n")
    sandbox.write("test.sh", "exit 1\n")
    wired.model.script(
        shell("sh generate.sh"), shell("sh test.sh"), say("Tests pass."), say("Tests pass.")
    )
    wired.headless("Regenerate")

    assert requests_with(wired, "the last test command") == [3]
    assert len(wired.model.requests) == 4


def test_the_user_sees_that_work_is_unverified(wired):
    wired.model.script(
        write_file("a.c", "int a;\n"), say("Probably fixed."), say("I could not run the tests.")
    )
    with wired.interactive() as terminal:
        terminal.submit("Add a")
        terminal.wait_for("this work is unverified")

    assert requests_with(wired, "Probably fixed.") == [2]
