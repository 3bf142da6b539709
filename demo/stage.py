"""Narration. Whatever it quotes is read from the real screen, files and requests."""

import re
import sys
import textwrap

from rig import Terminal


def scene(title: str) -> None:
    print(f"\n\033[1m{title}\033[0m" if sys.stdout.isatty() else f"\n{title}", flush=True)


def quote(source: str, text: str) -> None:
    if not text.strip():
        raise SystemExit(f"demo: nothing came from: {source}")
    lines = [part for line in text.strip().splitlines() for part in textwrap.wrap(line, 100)]
    for number, line in enumerate(lines):
        print(f"  {source if number == 0 else '':>11} │ {line}", flush=True)


def excerpt(text: str, start: str, lines: int = 1) -> str:
    """From the last place where `start` stands, that many lines."""
    found = text[text.rindex(start) :].splitlines()[:lines]
    return "\n".join(re.sub(r"^\s+", "", line) for line in found)


def turn(terminal: Terminal, prompt: str, until: str) -> None:
    quote("you", prompt)
    terminal.submit(prompt)
    terminal.wait_for(until)
    terminal.wait_idle()
