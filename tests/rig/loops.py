"""Starts and inspects loops on the binary, with no real host."""

import json

from rig.hook_session import Answer, HookSession
from rig.sandbox import Sandbox
from rig.script import Json


def list_loops(sandbox: Sandbox) -> list[Json]:
    loops: list[Json] = json.loads(sandbox.belay("loop", "status", "--json").stdout)
    return loops


def start_loop(session: HookSession, *flags: str) -> HookSession:
    result = session.sandbox.belay("loop", "start", "--session", session.id, *flags, "fix it")
    assert result.returncode == 0, result.stderr
    return session


def work_and_stop(session: HookSession, reply: str = "Some progress.", **fields: object) -> Answer:
    session.ran()
    return session.stop(reply, **fields)


def launch_session(session: HookSession, command: str, *words: str) -> HookSession:
    """Returns a new session with the loop that the launcher exported to a stub host."""
    sandbox = session.sandbox
    program = sandbox.write(sandbox.root / "host", '#!/bin/sh\nprintf %s "$BELAY_LOOP"\n')
    program.chmod(0o755)
    env = {f"BELAY_{session.host.upper()}": str(program), "BELAY_LOOP": "stale"}
    result = sandbox.belay(command, "--host", session.host, *words, env=env)
    assert result.returncode == 0, result.stderr
    return HookSession(sandbox, session.host, {"BELAY_LOOP": result.stdout})
