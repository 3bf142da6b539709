"""Plays a host's side of the hook protocol, for tests that need no real host."""

import json
import uuid
from dataclasses import dataclass
from pathlib import Path

from rig.sandbox import Env, Sandbox
from rig.script import Json

PROFILES = """\
[profiles.fix]
keywords = ["bug", "crash", "stack trace", "login"]
adjacent = ["incident"]
model = "opus"
effort = "high"

[profiles.docs]
keywords = ["readme", "changelog", "tutorial", "documentation"]
model = "sonnet"
effort = "low"

[profiles.incident]
keywords = ["outage", "pager", "rollback"]

[profiles.plan]
keywords = ["roadmap", "architecture"]
open = true
"""
OFF_TOPIC = "Please rewrite the readme and the changelog"
NOTE = """\
# Login crash
## Goal
Stop the login crash.
## Done
Found the cause.
## Remaining
The fix.
## Open decisions
None.
## Next step
Guard the null session.
## Files
login.py
"""


@dataclass(frozen=True)
class Answer:
    """What the hook printed, whichever host it was for."""

    output: Json

    @property
    def silent(self) -> bool:
        return not self.output

    @property
    def blocked(self) -> bool:
        return self.output.get("decision") == "block" or self.permission == "deny"

    @property
    def permission(self) -> str:
        return self._specific("permissionDecision")

    @property
    def reason(self) -> str:
        return str(self.output.get("reason", self._specific("permissionDecisionReason")))

    @property
    def to_model(self) -> str:
        return self._specific("additionalContext")

    @property
    def to_user(self) -> str:
        return str(self.output.get("systemMessage", ""))

    def _specific(self, key: str) -> str:
        return str(self.output.get("hookSpecificOutput", {}).get(key, ""))


class HookSession:
    def __init__(
        self,
        sandbox: Sandbox,
        host: str,
        env: Env | None = None,
        cwd: Path | None = None,
        session_id: str = "",
    ) -> None:
        self.sandbox = sandbox
        self.host = host
        self.env = dict(env or {})
        self.cwd = cwd or sandbox.repo
        self.id = session_id or str(uuid.uuid4())
        self.transcript = sandbox.write(sandbox.root / f"transcripts/{self.id}.jsonl", "")
        if host == "codex":
            self.append(
                {"type": "session_meta", "payload": {"source": "cli", "cwd": str(self.cwd)}}
            )

    def payload(self, event: str, **fields: object) -> Json:
        return {
            "session_id": self.id,
            "transcript_path": str(self.transcript),
            "cwd": str(self.cwd),
            "permission_mode": "default",
            "hook_event_name": event,
            **fields,
        }

    def exchange(self, payload: Json) -> Json | None:
        return self.sandbox.hook(self.host, payload, self.env)

    def send(self, event: str, **fields: object) -> Answer:
        return Answer(self.exchange(self.payload(event, **fields)) or {})

    def start(self, source: str = "startup") -> Answer:
        return self.send("SessionStart", source=source)

    def prompt(self, text: str, **fields: object) -> Answer:
        return self.send("UserPromptSubmit", prompt=text, **fields)

    def stop(self, reply: str = "Here you are.", **fields: object) -> Answer:
        return self.send("Stop", last_assistant_message=reply, **fields)

    def before(self, command: str, **fields: object) -> Answer:
        return self.send("PreToolUse", tool_name="Bash", tool_input={"command": command}, **fields)

    def ran(
        self, command: str = "ls", status: int = 0, output: str = "", **fields: object
    ) -> Answer:
        """Reports a shell command's end in the way of this host."""
        call_id = uuid.uuid4().hex
        call: Json = {
            "tool_name": "Bash",
            "tool_input": {"command": command},
            "tool_use_id": call_id,
        }
        if self.host == "codex":
            item = {"type": "CommandExecution", "id": call_id, "exit_code": status}
            self.append_event("item_completed", item=item)
            return self.send("PostToolUse", **call, tool_response=output, **fields)
        if status != 0:
            error = f"Exit code {status}\n{output}"
            return self.send("PostToolUseFailure", **call, error=error, **fields)
        return self.send("PostToolUse", **call, tool_response={"stdout": output}, **fields)

    def edit_call(self, path: str | Path, text: str = "") -> Json:
        if self.host == "codex":
            patch = f"*** Begin Patch\n*** Update File: {path}\n+{text}\n*** End Patch\n"
            return {"tool_name": "apply_patch", "tool_input": {"command": patch}}
        file = {"file_path": str(self.cwd / path), "content": text}
        return {"tool_name": "Write", "tool_input": file}

    def edited(self, path: str | Path, text: str = "changed\n", **fields: object) -> Answer:
        """Writes the file and reports it as the work of the host's editing tool."""
        self.sandbox.write(self.cwd / path, text)
        return self.send("PostToolUse", **self.edit_call(path, text), **fields)

    def grow_to(self, tokens: int, window: int = 258_400) -> None:
        """Records a context size. Only Codex writes its window into the transcript."""
        if self.host == "codex":
            info = {"last_token_usage": {"total_tokens": tokens}, "model_context_window": window}
            self.append_event("token_count", info=info)
        else:
            usage = {"input_tokens": 3, "cache_read_input_tokens": tokens - 13, "output_tokens": 10}
            self.append({"type": "assistant", "message": {"model": "opus", "usage": usage}})

    def record_turn(self, prompt: str, reply: str, *runs: tuple[str, int, str]) -> None:
        """Writes a turn to the transcript alone. A run is a command, its status and its output."""
        if self.host == "codex":
            self.append_event("item_completed", item={"type": "UserMessage", "content": prompt})
            for command, status, output in runs:
                ending = {"exit_code": status, "aggregated_output": output}
                item = {"type": "CommandExecution", "command": ["sh", "-c", command], **ending}
                self.append_event("item_completed", item=item)
            self.append_event("task_complete", last_agent_message=reply)
            return

        def row(role: str, *content: Json) -> None:
            self.append({"type": role, "cwd": str(self.cwd), "message": {"content": content}})

        row("user", {"type": "text", "text": prompt})
        for command, status, output in runs:
            call = {"name": "Bash", "id": "t", "input": {"command": command}}
            row("assistant", {"type": "tool_use", **call})
            result = {"tool_use_id": "t", "content": output, "is_error": status != 0}
            row("user", {"type": "tool_result", **result})
        row("assistant", {"type": "text", "text": reply})

    def append_event(self, kind: str, **fields: object) -> None:
        self.append({"type": "event_msg", "payload": {"type": kind, **fields}})

    def append(self, row: Json) -> None:
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def make_headless(self) -> None:
        self.env["CLAUDE_CODE_SESSION_ATTENDED"] = "0"
        self.transcript.write_text('{"type":"session_meta","payload":{"source":"exec"}}\n')
