"""Talks to `belay memory` and to MCP servers as a user and a host would."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rig.sandbox import Env, Sandbox
from rig.script import Json

AGENT = {"CLAUDECODE": "1"}
FRAME = re.compile(r"<belay-data [^\n]*>\n(?:\| [^\n]*\n)+</belay-data>")


def outside_frames(text: str) -> str:
    return FRAME.sub("", text)


def request(method: str, id: object = 1, **params: object) -> Json:
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


@dataclass
class Memory:
    sandbox: Sandbox
    cwd: Path | None = None

    def run(self, *args: str | Path, env: Env | None = None, input: str = "") -> str:
        result = self.sandbox.belay("memory", *args, env=env, cwd=self.cwd, input=input)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def as_owner(self, *args: str, answer: str = "") -> str:
        result = self.sandbox.belay_on_terminal("memory", *args, answer=answer, cwd=self.cwd)
        assert result.returncode == 0, result.stdout
        return result.stdout

    def add(self, slug: str, body: str, *options: str, trusted: bool = False) -> None:
        self.run("add", f"About {slug}", "--slug", slug, "--body", body, "--force", *options)
        if trusted:
            self.as_owner("trust", "--yes", slug)

    def show(self, slug: str) -> Json:
        record: Json = json.loads(self.run("show", "--json", "--history", "--", slug))
        return record

    def slugs(self) -> set[str]:
        listed = self.run("list", "--json", "--all", "--limit", "1000")
        return {record["slug"] for record in json.loads(listed)}

    def exchange(self, *messages: object, env: Env | None = None) -> list[Any]:
        """The server's replies. A string is sent as it is."""
        lines = "".join((m if isinstance(m, str) else json.dumps(m)) + "\n" for m in messages)
        result = self.sandbox.belay("mcp", input=lines, env=env, cwd=self.cwd)
        assert (result.returncode, result.stderr) == (0, "")
        return [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    def call(self, tool: str, fails: bool = False, **arguments: object) -> str:
        (reply,) = self.exchange(request("tools/call", name=tool, arguments=arguments))
        text: str = reply["result"]["content"][0]["text"]
        assert reply["result"]["isError"] == fails, text
        return text

    def elsewhere(self) -> "Memory":
        """The same memory, seen from another project."""
        folder = self.sandbox.root / "elsewhere"
        folder.mkdir(exist_ok=True)
        return Memory(self.sandbox, folder)
