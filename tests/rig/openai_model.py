"""A scripted model that speaks the OpenAI Responses API, for Codex."""

import json
import uuid

from rig.model import OUTPUT_TOKENS, Request, Response, ScriptedModel, event_stream, text_of
from rig.script import EditFile, Json, Output, Raw, Say, Shell, WriteFile

CALL_TYPES = ("custom_tool_call", "function_call")


class OpenAIModel(ScriptedModel):
    endpoint = "/v1/responses"

    def _side_answer(self, body: Json) -> Output | None:
        metadata = json.loads(body["client_metadata"]["x-codex-turn-metadata"])
        if metadata.get("thread_source") == "thread_title":
            return Say(json.dumps({"title": "Scripted session"}))
        return None if metadata["request_kind"] == "turn" else Say("The work so far.")

    def _parse(self, body: Json) -> Request:
        items = body["input"]
        start = max((i + 1 for i, item in enumerate(items) if _is_from_model(item)), default=0)
        return Request(body, text_of(items[start:]), body.get("reasoning", {}).get("effort"))

    def _encode(self, body: Json, output: Output, context: int) -> Response:
        response = {"id": f"resp_{uuid.uuid4().hex}"}
        usage = {
            "input_tokens": context - OUTPUT_TOKENS,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens": OUTPUT_TOKENS,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": context,
        }
        items = [_with_id(item) for item in _items(output)]
        return event_stream(
            [
                {"type": "response.created", "response": response},
                *({"type": "response.output_item.done", "item": item} for item in items),
                {"type": "response.completed", "response": response | {"usage": usage}},
            ]
        )


def _is_from_model(item: Json) -> bool:
    return item.get("role") == "assistant" or item.get("type") in CALL_TYPES


def _items(output: Output) -> list[Json]:
    match output:
        case Say(text):
            content = [{"type": "output_text", "text": text}]
            return [{"type": "message", "role": "assistant", "content": content}]
        case Shell(command):
            # A login shell would replace the sandbox's PATH with the system's.
            return [_tool_call("exec_command", {"cmd": command, "login": False})]
        case WriteFile(path, text):
            return [_patch(f"*** Add File: {path}\n{_marked('+', text)}")]
        case EditFile(path, old, new):
            return [_patch(f"*** Update File: {path}\n@@\n{_marked('-', old)}{_marked('+', new)}")]
        case Raw(items):
            return list(items)


def _tool_call(name: str, argument: Json | str) -> Json:
    """Current models reach their tools only through a script given to `exec`."""
    script = f"text(await tools.{name}({json.dumps(argument)}));"
    return {"type": "custom_tool_call", "name": "exec", "input": script}


def _patch(change: str) -> Json:
    return _tool_call("apply_patch", f"*** Begin Patch\n{change}*** End Patch\n")


def _marked(mark: str, text: str) -> str:
    return "".join(f"{mark}{line}\n" for line in text.splitlines())


def _with_id(item: Json) -> Json:
    key, prefix = ("call_id", "call") if item["type"] in CALL_TYPES else ("id", "msg")
    return {key: f"{prefix}_{uuid.uuid4().hex}"} | item
