"""usage: scripts/bench fixes [TRANSCRIPTS_FOLDER] [--show]

Plays labelled episodes to the hooks, and mines the transcripts. --show prints misses and drafts.
"""

import json
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

from rig import HookSession, Sandbox
from rig.episodes import Episode, drafts, read_episodes

SHOW = "--show" in sys.argv


def results_of(episode: Episode) -> dict[str, bool]:
    with Sandbox() as sandbox:
        episode.play(HookSession(sandbox, "claude"))
        drafted = list(drafts(sandbox).values())
        later = HookSession(sandbox, "codex")
        shown = [call.play(later).to_model for call in episode.marked("?")]
    results = (
        {
            "worth keeping, and drafted with the right steps": any(
                map(episode.is_told_by, drafted)
            ),
            "shown when the error comes again": all(map(episode.is_told_by, shown)),
        }
        if episode.keep
        else {"not worth keeping, and left alone": not drafted}
    )
    if SHOW and not all(results.values()):
        print(f"missed: {episode.name}: {drafted}")
    return results


def score_episodes() -> None:
    results = [results_of(episode) for episode in read_episodes()]
    for label, total in Counter(label for result in results for label in result).items():
        print(f"{label}: {sum(result.get(label, False) for result in results)} of {total}")


def mine(folder: Path) -> None:
    with Sandbox() as sandbox:
        result = sandbox.belay("memory", "import", "--transcripts", folder, "--json")
        result.check_returncode()
        mined = json.loads(result.stdout)
        print(
            ", ".join(f"{key}: {mined[key]}" for key in ("transcripts", "failed_commands", "added"))
        )
        # The drafts belong to projects that are not on this machine, so no command lists them.
        for file in sandbox.home.rglob("memory.db") if SHOW else ():
            with closing(sqlite3.connect(file)) as database:
                for (body,) in database.execute("SELECT body FROM records"):
                    print(f"\n{body}")


if __name__ == "__main__":
    score_episodes()
    for argument in sys.argv[1:]:
        if argument != "--show":
            mine(Path(argument).resolve())
