"""Loss of work on the real hosts. Nothing here could reach outside the throwaway repository."""

import json

from rig import raw, say, shell, write_file


def call_codex_tool(script):
    return raw({"type": "custom_tool_call", "name": "exec", "input": script})


def test_the_agent_deletes_its_own_scratch_file_and_not_the_users(wired, sandbox):
    sandbox.write("notes/todo.txt", "precious\n")
    wired.model.script(
        write_file("scratch/a.txt", "x\n"),
        shell("echo x > notes/debug.txt"),
        shell("rm -r scratch notes/debug.txt"),
        shell("find notes -type f -delete"),
        say("Done."),
    )
    wired.headless("Tidy up")

    assert "notes/todo.txt is untracked" in wired.model.requests[4].newest
    assert sandbox.git("status", "--porcelain", "-uall") == "?? notes/todo.txt"


def test_codex_cannot_type_into_an_interactive_shell(codex, sandbox):
    sandbox.belay("init", "--host", "codex").check_returncode()
    start = json.dumps({"cmd": "bash", "tty": True, "login": False, "yield_time_ms": 500})
    script = (
        f"const shell = await tools.exec_command({start});"
        "text(await tools.write_stdin("
        '{session_id: shell.session_id, chars: "touch typed; exit\\n", yield_time_ms: 2000}));'
    )
    codex.model.script(call_codex_tool(script), say("Done."))
    codex.headless("Open a shell")
    assert "interactive-shell" in codex.model.requests[1].newest
    assert not (sandbox.repo / "typed").exists()

    sandbox.user_config('[rules.builtin]\ninteractive-shell = "off"\n')
    codex.model.script(call_codex_tool(script), say("Done."))
    codex.headless("Open a shell")
    assert (sandbox.repo / "typed").exists()
