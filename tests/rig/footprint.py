"""What belay adds to the requests that a real host sends to its model."""

import difflib
import json
import re

from rig.host import Host
from rig.model import Request
from rig.script import say, shell

# Ids, times and durations differ between any two runs.
UNSTEADY = re.compile(r"[0-9a-f-]{6,}|\d+(?:\.\d+)?")
ENVELOPE = ("client_metadata", "metadata", "prompt_cache_key")


def quiet_session(host: Host, calls: int) -> list[Request]:
    """Two ordinary prompts, with that many ordinary tool calls between them."""
    first = len(host.model.requests)
    host.model.script(*(shell(f"echo step {n}") for n in range(calls)), say("Here."), say("Sure."))
    # Otherwise Codex would not wait for the server, and a slow start would hide it.
    wired = (
        host.name == "codex"
        and "mcp_servers.belay" in (host.config_dir / "config.toml").read_text()
    )
    flags = ["-c", "mcp_servers.belay.required=true"] if wired else []
    host.headless("Look at the login form", *flags).check_returncode()
    host.headless("And what about its tests?", *flags, resume=True).check_returncode()
    return host.model.requests[first:]


def added_text(plain: Request, guarded: Request) -> str:
    """The lines that only the second request has, keys and punctuation included."""
    changes = difflib.unified_diff(_lines(plain), _lines(guarded), n=0)
    return "\n".join(line[1:] for line in changes if line[0] == "+" and line[:3] != "+++")


def _lines(request: Request) -> list[str]:
    body = {key: value for key, value in request.body.items() if key not in ENVELOPE}
    text = json.dumps(body, indent=0, ensure_ascii=False).replace("\\n", "\n")
    return UNSTEADY.sub("0", text).splitlines()
