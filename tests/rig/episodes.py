"""Reads fixtures/fix_episodes.txt, and plays an episode to the hooks."""

import json
from dataclasses import dataclass, field

from rig.hook_session import Answer, HookSession
from rig.sandbox import CHECKOUT, Sandbox

EPISODES_FILE = CHECKOUT / "tests/fixtures/fix_episodes.txt"


@dataclass
class Call:
    mark: str
    text: str
    output: str = ""

    def play(self, session: HookSession) -> Answer:
        if self.mark == "~":
            return session.edited(self.text)
        return session.ran(self.text, int(self.mark != "$"), self.output)


@dataclass
class Episode:
    name: str
    keep: bool
    calls: list[Call] = field(default_factory=list)

    def marked(self, marks: str) -> list[Call]:
        return [call for call in self.calls if call.mark in marks]

    def play(self, session: HookSession) -> None:
        for call in self.marked("$!~"):
            call.play(session)

    def is_told_by(self, text: str) -> bool:
        return all((call.text in text) == (call.mark == "+") for call in self.marked("+-"))


def read_episodes() -> list[Episode]:
    episodes: list[Episode] = []
    for line in EPISODES_FILE.read_text(encoding="utf-8").splitlines():
        mark, _, text = line.partition(" ")
        if mark in ("keep", "drop"):
            episodes.append(Episode(text, mark == "keep"))
        elif mark == "|":
            episodes[-1].calls[-1].output += text + "\n"
        elif mark not in ("", "#"):
            episodes[-1].calls.append(Call(mark, text))
    return episodes


def drafts(sandbox: Sandbox) -> dict[str, str]:
    """The text of each procedure, by its slug."""
    listed = sandbox.belay("memory", "list", "--json", "--kind", "skill", "--limit", "1000")
    slugs = [row["slug"] for row in json.loads(listed.stdout)]
    return {
        slug: json.loads(sandbox.belay("memory", "show", "--json", slug).stdout)["body"]
        for slug in slugs
    }
