"""A procedure that one session learns and a later one is reminded of."""

from demo.stage import excerpt, quote, scene
from rig import Claude, raw, say

PROCEDURE = {
    "slug": "stuck-migration",
    "title": "Release a stuck postgres migration lock",
    "trigger": "A postgres migration hangs on an advisory lock",
    "steps": "Run `dbtool unlock --all`, then `dbtool migrate`.",
    "outcome": "success",
}


def play(claude: Claude) -> None:
    model = claude.model
    scene("A procedure is learned, and recalled only when it matters")
    model.script(
        raw({"type": "tool_use", "name": "mcp__belay__mem_learn", "input": PROCEDURE}),
        say("Noted."),
    )
    claude.headless("Remember how we got past that", "--allowedTools=mcp__belay")
    quote("model calls", f"mem_learn: {PROCEDURE['title']}")
    for prompt in ("Rename the footer component", "The postgres migration is stuck on a lock"):
        quote("you", prompt)
        claude.headless(prompt)
        heard = model.requests[-1].text
        quote(
            "model gets",
            excerpt(heard, "belay recalls:", 7) if "belay recalls:" in heard else "no record",
        )
