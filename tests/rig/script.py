"""What a scripted model can be told to do, in words that mean the same on every host."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack

Json = dict[str, Any]


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class Shell:
    command: str


@dataclass(frozen=True)
class WriteFile:
    path: Path
    text: str


@dataclass(frozen=True)
class EditFile:
    path: Path
    old: str
    new: str


@dataclass(frozen=True)
class Raw:
    items: tuple[Json, ...]


@dataclass(frozen=True)
class HttpError:
    status: int


Output = Say | Shell | WriteFile | EditFile | Raw


@dataclass(frozen=True)
class Reply:
    action: Output | HttpError
    context: int | None = None
    when: str = ""
    delay: float = 0


class Options(TypedDict, total=False):
    context: int  # The context size that the host records, from this reply on.
    when: str  # Hold the reply back until a request's newest text contains this.
    delay: float  # Seconds to wait before answering.


def say(text: str, **options: Unpack[Options]) -> Reply:
    """Ends the turn with this text."""
    return Reply(Say(text), **options)


def shell(command: str, **options: Unpack[Options]) -> Reply:
    return Reply(Shell(command), **options)


def write_file(path: str | Path, text: str, **options: Unpack[Options]) -> Reply:
    """Creates a file with the host's editing tool. A relative path starts at the host's folder."""
    return Reply(WriteFile(Path(path), text), **options)


def edit_file(path: str | Path, old: str, new: str, **options: Unpack[Options]) -> Reply:
    """Replaces whole lines, which is all that a Codex patch can do."""
    return Reply(EditFile(Path(path), old, new), **options)


def http_error(status: int, **options: Unpack[Options]) -> Reply:
    return Reply(HttpError(status), **options)


def call_claude_tool(tool_name: str, **arguments: object) -> Reply:
    return raw({"type": "tool_use", "name": tool_name, "input": arguments})


def raw(*items: Json, **options: Unpack[Options]) -> Reply:
    """Anthropic content blocks or OpenAI output items, as they are. Call ids are filled in."""
    return Reply(Raw(items), **options)
