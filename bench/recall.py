"""Measures search, recall and their speed. Takes the folder of the data that docs/figures.md names.

usage: scripts/bench recall DATA [quality] [silence] [speed] [peer] [scale]

Each runs without and with the default model.
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from bench.across import pages_for
from bench.timing import FLOOR, Entrant, hook, print_beside_floor, race
from rig import HookSession, Json, Sandbox
from rig.published_models import DEFAULT_MODEL, download_model, get_directory
from rig.sandbox import BELAY_BINARY, CHECKOUT

PEER = "skillmem==0.13.0"
PEER_VENV = CHECKOUT / "build/skillmem"
PROMPTS = {
    "match": "Recursively change the owner and group of a directory, following symbolic links",
    "no match": "Book a table for two at an Italian restaurant tomorrow evening",
}
SEARCH = Entrant("memory search", [BELAY_BINARY, "memory", "search", PROMPTS["match"]])


def rows(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def seconds_of(sandbox: Sandbox, *argv: str | Path) -> float:
    """Runs a step that may take longer than the sandbox would wait."""
    start = time.perf_counter()
    subprocess.run(argv, env=sandbox.env, cwd=sandbox.repo, check=True, capture_output=True)
    return time.perf_counter() - start


def records_of(pages: list[Json], count: int) -> list[Json]:
    """Repeats the pages if need be. The slugs say nothing, so only the text is matched."""
    chosen = (pages[number % len(pages)] for number in range(count))
    return [
        {"slug": f"p{number}", "title": page["title"], "body": page["body"]}
        for number, page in enumerate(chosen)
    ]


def store(sandbox: Sandbox, records: list[Json]) -> None:
    lines = "".join(json.dumps(record) + "\n" for record in records)
    file = sandbox.write(sandbox.root / "records.jsonl", lines)
    seconds_of(sandbox, BELAY_BINARY, "memory", "import", file)


def shown_for(sandbox: Sandbox, prompt: str) -> str:
    return HookSession(sandbox, "claude").prompt(prompt).to_model


def both_ways(sandbox: Sandbox) -> Iterator[str]:
    """Installs the model between two rounds."""
    yield "words"
    download_model(DEFAULT_MODEL)
    seconds_of(sandbox, BELAY_BINARY, "model", "install", get_directory(DEFAULT_MODEL))
    yield "model"


def measure_quality(label: str, pages: list[Json], queries: list[Json], others: list[Json]) -> None:
    """Recall should show nothing for the `others`."""
    slugs = {page["id"]: f"p{number}" for number, page in enumerate(pages)}
    print(f"{label}: {len(pages)} records, {len(queries)} queries")
    with Sandbox() as sandbox:
        store(sandbox, records_of(pages, len(pages)))
        for way in both_ways(sandbox):
            found = shown = 0
            for query in queries:
                gold = {slugs[page] for page in query["gold"]}
                hits = sandbox.belay(
                    "memory", "search", "--json", "--limit=5", "--", query["query"]
                )
                found += any(hit["slug"] in gold for hit in json.loads(hits.stdout))
                text = shown_for(sandbox, query["query"])
                shown += any(f"[{slug}]" in text for slug in gold)
            line = f"  {way}: hit@5 {found / len(queries):.3f}, recalled {shown / len(queries):.1%}"
            if others:
                fired = mean(bool(shown_for(sandbox, row["prompt"])) for row in others)
                line += f", spoke on {fired:.1%} of {len(others)} non-coding prompts"
            print(line, flush=True)


def measure_languages(data: Path) -> None:
    english = rows(data / "procedures.jsonl")
    others = rows(data / "non_coding_prompts.jsonl")
    measure_quality("en", english, rows(data / "procedure_queries.jsonl"), others)
    for language in ("ru", "pl", "zh"):
        pages = rows(data / f"procedures_{language}.jsonl")
        queries = rows(data / f"procedure_queries_{language}.jsonl")
        measure_quality(language, pages, queries, [])
        across = pages_for(queries, english, pages)
        translated = {page["id"] for page in pages}
        originals = [page for page in across if page["id"] in translated]
        measure_quality(f"{language} to its English originals", originals, queries, [])
        measure_quality(f"{language} to all English", across, queries, [])


def measure_silence(data: Path) -> None:
    """Most memories are small, and chance behaves differently in them."""
    pages = rows(data / "procedures.jsonl")
    others = rows(data / "non_coding_prompts.jsonl")
    for count in (20, 300):
        with Sandbox() as sandbox:
            store(sandbox, records_of(random.Random(0).sample(pages, count), count))
            for way in both_ways(sandbox):
                fired = mean(bool(shown_for(sandbox, row["prompt"])) for row in others)
                print(f"{count} records, {way}: spoke on {fired:.1%} of the non-coding prompts")


def skillmem_with(sandbox: Sandbox, records: list[Json]) -> Path:
    """Filled as an agent fills it, since its importer is for a person. It has no embedder."""
    program = PEER_VENV / "bin/skillmem"
    if not program.exists():
        subprocess.run([sys.executable, "-m", "venv", PEER_VENV], check=True)
        subprocess.run([PEER_VENV / "bin/pip", "install", "--quiet", PEER], check=True)
    client = {"name": "bench", "version": "1"}
    greeting = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [program, "mcp"], env=sandbox.env, cwd=sandbox.repo, stdin=pipe, stdout=pipe, text=True
    ) as server:

        def send(method: str, **fields: object) -> None:
            assert server.stdin and server.stdout
            message = {"jsonrpc": "2.0", "method": method, **fields}
            print(json.dumps(message), file=server.stdin, flush=True)
            if "id" in fields:
                result = json.loads(server.stdout.readline())["result"]
                assert not result.get("isError"), result

        send("initialize", id=0, params=greeting)
        send("notifications/initialized")
        for number, record in enumerate(records, 1):
            arguments = record | {"kind": "skill", "check_conflicts": False}
            send("tools/call", id=number, params={"name": "mem_write", "arguments": arguments})
    return program


def measure_speed(pages: list[Json], count: int, with_peer: bool) -> None:
    records = records_of(pages, count)
    with Sandbox() as sandbox:
        store(sandbox, records)
        session = HookSession(sandbox, "claude")
        payloads = {
            f"prompt, {name}": session.payload("UserPromptSubmit", prompt=prompt)
            for name, prompt in PROMPTS.items()
        }
        payloads["command"] = session.payload(
            "PreToolUse", tool_name="Bash", tool_input={"command": "docker compose up --detach"}
        )
        entrants = [FLOOR, *(hook(name, session, payload) for name, payload in payloads.items())]
        for way in both_ways(sandbox):
            reindex = seconds_of(sandbox, BELAY_BINARY, "memory", "reindex")
            print(f"{count} records, {way}: reindexed in {reindex:.2f} s")
            assert shown_for(sandbox, PROMPTS["match"]), "belay recalled nothing"
            print_beside_floor(race(sandbox, entrants, 200, {}))
            print_beside_floor(race(sandbox, [FLOOR, SEARCH], 20, {}))
        if with_peer:
            argv: list[str | Path] = [skillmem_with(sandbox, records), "hook", "auto-recall"]
            peer = Entrant("skillmem prompt, match", argv, entrants[1].input)
            assert sandbox.run(*argv, input=peer.input).stdout, "skillmem recalled nothing"
            print_beside_floor(race(sandbox, [FLOOR, entrants[1], peer], 15, {}))


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    data, parts = Path(sys.argv[1]), sys.argv[2:] or ["quality", "silence", "peer", "scale"]
    if "quality" in parts:
        measure_languages(data)
    if "silence" in parts:
        measure_silence(data)
    if "speed" in parts or "peer" in parts:
        measure_speed(rows(data / "procedures.jsonl"), 10_000, with_peer="peer" in parts)
    if "scale" in parts:
        measure_speed(rows(data / "procedures.jsonl"), 100_000, with_peer=False)


if __name__ == "__main__":
    main()
