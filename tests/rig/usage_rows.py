"""Transcript rows that record token usage, and the report that belay makes of them."""

import json
from pathlib import Path

from rig.sandbox import Sandbox
from rig.script import Json

CLAUDE = ".claude/projects/p/s1.jsonl"


def make_reply(
    id: str,
    read: int = 0,
    output: int = 5,
    day: int = 1,
    model: str = "claude-opus-4-5-20251101",
    usage: Json | None = None,
    stop: str | None = "end_turn",
    **row: object,
) -> Json:
    counts = {"input_tokens": 10, "cache_read_input_tokens": read, "output_tokens": output}
    message = {"id": id, "model": model, "stop_reason": stop, "usage": counts | (usage or {})}
    base = {"type": "assistant", "sessionId": "s1", "cwd": "/a/app", "requestId": f"r{id}"}
    return {**base, "timestamp": f"2027-01-{day:02}T12:00:00.000Z", "message": message, **row}


def make_codex_row(second: int, kind: str, **payload: object) -> Json:
    return {"timestamp": f"2027-01-01T12:00:{second:02}.000Z", "type": kind, "payload": payload}


def make_token_count(second: int, total: int, last: int) -> Json:
    def usage(tokens: int) -> Json:
        return {"input_tokens": tokens, "cached_input_tokens": tokens // 2, "output_tokens": 0}

    info = {"total_token_usage": usage(total), "last_token_usage": usage(last)}
    return make_codex_row(second, "event_msg", type="token_count", info=info)


def write_rows(sandbox: Sandbox, path: str, *rows: Json) -> Path:
    return sandbox.write(sandbox.home / path, "".join(json.dumps(row) + "\n" for row in rows))


def run_report(sandbox: Sandbox, *arguments: str | Path) -> Json:
    result = sandbox.belay("report", "--json", *arguments)
    assert result.returncode == 0, result.stderr
    made: Json = json.loads(result.stdout)
    return made


def sum_input(total: Json) -> int:
    return int(total["input"] + total["cache_read"] + total["cache_write"])
