"""usage: scripts/bench topics DATA_FOLDER [SPLITS]

Plays half of a collection's prompts to the hooks as history, and the other half as the test: each
under its own profile, where a block is false, and under a wrong one, where a block is a catch.
"""

import json
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from rig import HookSession, Json, Sandbox

SESSION_PROMPTS = 10


@dataclass(frozen=True)
class Prompt:
    text: str
    profile: str
    other: str


@dataclass(frozen=True)
class Collection:
    name: str
    profiles: Sequence[Json]
    prompts: Sequence[Prompt]


def read_rows(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def typed_prompts(data: Path) -> Collection:
    rows = read_rows(data / "topic_prompts.jsonl")
    prompts = [Prompt(row["prompt"], row["profile"], row["other"]) for row in rows]
    return Collection("typed prompts", read_rows(data / "topic_profiles.jsonl"), prompts)


def tool_captions(data: Path) -> Collection:
    """Short technical requests: the captions of the 20 tools with the most pages."""
    captions: defaultdict[str, list[str]] = defaultdict(list)
    for page in read_rows(data / "procedures.jsonl"):
        captions[page["title"].split()[0]] += re.findall(r"^- (.*):$", page["body"], re.MULTILINE)
    tools = sorted(captions, key=lambda tool: -len(captions[tool]))[:20]
    rng = random.Random(0)
    profiles: list[Json] = []
    prompts = []
    for tool in tools:
        drawn = rng.sample(captions[tool], min(70, len(captions[tool])))
        profiles.append({"id": tool, "keywords": [tool], "examples": drawn[:10]})
        others = [other for other in tools if other != tool]
        prompts += [Prompt(text, tool, rng.choice(others)) for text in drawn[10:]]
    return Collection("tool captions", profiles, prompts)


def config_of(collection: Collection) -> str:
    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    return "".join(
        f"[profiles.{toml(profile['id'])}]\n"
        f"keywords = {toml(profile['keywords'])}\nexamples = {toml(profile['examples'])}\n"
        for profile in collection.profiles
    )


def session_for(sandbox: Sandbox, profile: str) -> HookSession:
    return HookSession(sandbox, "claude", {"BELAY_PROFILE": profile})


def play_history(sandbox: Sandbox, history: Sequence[Prompt]) -> None:
    for profile in dict.fromkeys(prompt.profile for prompt in history):
        texts = [prompt.text for prompt in history if prompt.profile == profile]
        for start in range(0, len(texts), SESSION_PROMPTS):
            session = session_for(sandbox, profile)
            for text in texts[start : start + SESSION_PROMPTS]:
                if session.prompt(text).blocked:
                    session.prompt(f"force: {text}")
            session.send("SessionEnd")


def measure(
    collection: Collection, history: Sequence[Prompt], test: Sequence[Prompt]
) -> tuple[float, float]:
    """No test session ends, so nothing is learned from the test."""
    with Sandbox() as sandbox:
        sandbox.user_config(config_of(collection))
        session_for(sandbox, "").start()
        play_history(sandbox, history)
        caught = mean(session_for(sandbox, p.other).prompt(p.text).blocked for p in test)
        false = mean(session_for(sandbox, p.profile).prompt(p.text).blocked for p in test)
    return caught, false


def random_halves(
    prompts: Sequence[Prompt], count: int
) -> Iterator[tuple[list[Prompt], list[Prompt]]]:
    for seed in range(count):
        chosen = set(random.Random(seed).sample(range(len(prompts)), len(prompts) // 2))
        yield (
            [prompt for i, prompt in enumerate(prompts) if i in chosen],
            [prompt for i, prompt in enumerate(prompts) if i not in chosen],
        )


def show(label: str, results: Sequence[tuple[float, float]]) -> None:
    caught, false = zip(*results, strict=True)
    spread = f" ({min(caught):.1%} to {max(caught):.1%}; {min(false):.1%} to {max(false):.1%})"
    print(f"  {label:<28}caught {mean(caught):.1%}, false {mean(false):.2%}", end="")
    print(spread if len(results) > 1 else "", flush=True)


def main() -> None:
    data = Path(sys.argv[1])
    splits = int(sys.argv[2]) if len(sys.argv) > 2 else 10
    for collection in (typed_prompts(data), tool_captions(data)):
        prompts = collection.prompts
        print(f"{collection.name}: {len(collection.profiles)} profiles, {len(prompts)} prompts")
        show("no history", [measure(collection, [], prompts)])
        halves = list(random_halves(prompts, splits))
        show("an eighth as history", [measure(collection, a[::4], b) for a, b in halves])
        show("a random half as history", [measure(collection, a, b) for a, b in halves])
        show("every other prompt", [measure(collection, prompts[::2], prompts[1::2])])


if __name__ == "__main__":
    main()
