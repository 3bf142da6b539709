"""A scripted model that speaks the Anthropic Messages API, for Claude Code."""

import json
import uuid
from collections.abc import Iterator

from rig.model import (
    OUTPUT_TOKENS,
    Request,
    Response,
    ScriptedModel,
    event_stream,
    json_response,
    text_of,
)
from rig.script import EditFile, Json, Output, Raw, Say, Shell, WriteFile

# A request for a summary offers the usual tools, so only its wording tells it apart.
SUMMARY_PROMPT = "create a detailed summary of the conversation"


class AnthropicModel(ScriptedModel):
    endpoint = "/v1/messages"

    def _side_answer(self, body: Json) -> Output | None:
        if SUMMARY_PROMPT in _newest_text(body):
            return Say("<summary>The work so far.</summary>")
        return None if body.get("tools") else Say("ok")

    def _parse(self, body: Json) -> Request:
        return Request(body, _newest_text(body), body.get("output_config", {}).get("effort"))

    def _encode(self, body: Json, output: Output, context: int) -> Response:
        content = [_with_id(block) for block in _content(output)]
        calls_a_tool = any(block["type"] == "tool_use" for block in content)
        message = {
            "id": f"msg_{uuid.uuid4().hex}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": "tool_use" if calls_a_tool else "end_turn",
            "stop_sequence": None,
            "usage": {
                "input_tokens": context - OUTPUT_TOKENS,
                "cache_creation_input_tokens": 0,
                "cache_read_input_tokens": 0,
                "output_tokens": OUTPUT_TOKENS,
            },
        }
        return event_stream(_events(message)) if body.get("stream") else json_response(200, message)


def _newest_text(body: Json) -> str:
    messages = body["messages"]
    start = max((i + 1 for i, m in enumerate(messages) if m["role"] == "assistant"), default=0)
    return text_of(messages[start:])


def _content(output: Output) -> list[Json]:
    match output:
        case Say(text):
            return [{"type": "text", "text": text}]
        case Shell(command):
            return [_tool_use("Bash", command=command)]
        case WriteFile(path, text):
            return [_tool_use("Write", file_path=str(path), content=text)]
        case EditFile(path, old, new):
            return [_tool_use("Edit", file_path=str(path), old_string=old, new_string=new)]
        case Raw(items):
            return list(items)


def _tool_use(name: str, **arguments: str) -> Json:
    return {"type": "tool_use", "name": name, "input": arguments}


def _with_id(block: Json) -> Json:
    return {"id": f"toolu_{uuid.uuid4().hex}"} | block if block["type"] == "tool_use" else block


def _events(message: Json) -> Iterator[Json]:
    yield {"type": "message_start", "message": message | {"content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start = block | {"text": ""}
            delta = {"type": "text_delta", "text": block["text"]}
        else:
            start = block | {"input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    ending = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    yield {"type": "message_delta", "usage": message["usage"], "delta": ending}
    yield {"type": "message_stop"}
