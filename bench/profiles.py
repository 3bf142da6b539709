"""usage: scripts/bench profiles SESSIONS_DIRECTORY [CONFIG]...

Gives each session's first prompt to `belay start --dry-run`, and counts the sessions that edit code
but would start read-only or on the small model. It measures the starter config, the built-in
profiles and each CONFIG. It also shows the share of tokens that `belay report` prices.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rig import Json, Sandbox

EDIT_TOOLS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
PROSE_SUFFIXES = (".md", ".mdx", ".rst", ".txt")
PATCHED_PATH = re.compile(r"\*\*\* (?:Add|Update) File: ([^\n\\]+)")
TOKEN_KINDS = ("input", "output", "cache_read", "cache_write")


@dataclass(frozen=True)
class Session:
    first_prompt: str
    edits_code: bool


def get_blocks(content: str | list[Json] | None) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def get_typed_prompt(row: Json) -> str:
    payload = row.get("payload", {})
    item = payload.get("item", {})
    if payload.get("type") == "user_message":
        content = payload["message"]
    elif item.get("type") == "UserMessage":
        content = item["content"]
    elif row.get("type") == "user" and not (row.get("isMeta") or row.get("isCompactSummary")):
        content = row["message"]["content"]
    else:
        return ""
    text = "\n".join(block.get("text", "") for block in get_blocks(content)).strip()
    return "" if row.get("isSidechain") or text.startswith(("<", "[Request interrupted")) else text


def find_edited_paths(row: Json) -> Iterator[str]:
    payload = row.get("payload", {})
    yield from payload.get("changes") or payload.get("item", {}).get("changes") or ()
    if payload.get("type") == "custom_tool_call":
        yield from PATCHED_PATH.findall(payload.get("input", ""))
    if row.get("type") == "assistant":
        for block in get_blocks(row["message"].get("content")):
            if block.get("name") in EDIT_TOOLS:
                yield block["input"].get("file_path", "")


def read_session(path: Path) -> Session:
    with path.open(encoding="utf-8") as file:
        rows = [json.loads(line) for line in file if line.strip()]
    paths = (edited for row in rows for edited in find_edited_paths(row))
    return Session(
        next(filter(None, map(get_typed_prompt, rows)), ""),
        any(not edited.endswith(PROSE_SUFFIXES) for edited in paths),
    )


def is_restricted(argv: Sequence[str]) -> bool:
    flags = dict(zip(argv, argv[1 : argv.index("--")], strict=False))
    return flags.get("--permission-mode") == "plan" or "haiku" in flags.get("--model", "")


def measure_config(label: str, config: str, sessions: Sequence[Session]) -> None:
    restricted: Counter[bool] = Counter()
    profiles: Counter[str] = Counter()
    with Sandbox() as sandbox:
        sandbox.user_config(config)
        for session in sessions:
            flags = ["--dry-run", "--json", "--host", "claude"]
            result = sandbox.belay("start", *flags, "--", session.first_prompt[:30_000])
            launch = json.loads(result.stdout)
            profiles[launch["profile"] or "none"] += 1
            restricted[session.edits_code] += is_restricted(launch["argv"])
    editing = sum(session.edits_code for session in sessions)
    print(
        f"{label}: restricted in {restricted[True]} of {editing} sessions that edit code "
        f"({restricted[True] / editing:.1%}), and {restricted[False]} of {len(sessions) - editing} "
        f"others\n  {', '.join(f'{name} {count}' for name, count in profiles.most_common())}"
    )


def main() -> None:
    directory = Path(sys.argv[1]).resolve()
    sessions = [read_session(path) for path in sorted(directory.rglob("*.jsonl"))]
    sessions = [session for session in sessions if session.first_prompt]
    with Sandbox() as sandbox:
        sandbox.belay("init", "--repo", "--host", "claude").check_returncode()
        starter = sandbox.read(".belay.toml")
        models = json.loads(sandbox.belay("report", "--json", directory).stdout)["by_model"]
    measure_config("starter config", starter, sessions)
    measure_config("built-in profiles", "", sessions)
    for name in sys.argv[2:]:
        measure_config(name, Path(name).read_text(encoding="utf-8"), sessions)
    tokens: Counter[bool] = Counter()
    for model in models:
        tokens[model["cost"] is not None] += sum(model[kind] for kind in TOKEN_KINDS)
    print(f"report: {tokens[True] / tokens.total():.2%} of {tokens.total():,} tokens are priced")


if __name__ == "__main__":
    main()
