"""One session from its launch to its handoff, and the session that takes it up."""

import shlex

from demo.stage import excerpt, quote, scene, turn
from rig import NOTE, Claude, say, write_file

NOTE_PATH = "docs/handoffs/login-crash.md"


def play(claude: Claude) -> None:
    sandbox, model = claude.sandbox, claude.model
    model.script(
        say("The session is null when the password is empty."),
        say("Parked."),
        say("The null check is in place.", context=560_000),
        write_file(NOTE_PATH, NOTE),
        say("Handed off."),
    )
    start = "belay start fix the login crash"

    scene("The task's words choose the profile")
    quote("you", start)
    quote("belay", sandbox.belay(*start.split()[1:], "--dry-run").stderr)
    with claude.interactive(start.split()) as terminal:
        terminal.wait_for("password is empty")
        terminal.wait_idle()
        first = model.requests[0]
        quote("model gets", f"{first.model}, effort {first.effort}")
        quote("model gets", excerpt(first.text, "This session has one purpose"))

        scene("An off-topic prompt is blocked")
        turn(terminal, "Also draft a roadmap for the new architecture", "Own session")
        quote("screen", excerpt(terminal.screen(), "belay: this looks like", 5))
        quote("model gets", f"{len(model.requests) - 1} new requests")
        terminal.clear_input()

        scene("The idea is parked")
        turn(terminal, "park: a roadmap for the new architecture", "Parked.")
        quote("INBOX.md", sandbox.read("INBOX.md").splitlines()[-1])

        scene("The context grows, and the brake asks for a handoff")
        turn(terminal, "Add the null check", "null check is in place")
        turn(terminal, "Now check the logout path", "the handoff is written")
        quote("screen", excerpt(terminal.screen(), "belay: context at"))
        quote("model gets", excerpt(model.requests[-2].newest, "Finish in this turn", 2))

        scene("belay checks the note and prints the resume command")
        quote(
            "note",
            ", ".join(
                line[3:] for line in sandbox.read(NOTE_PATH).splitlines() if line.startswith("## ")
            ),
        )
        quote("screen", excerpt(terminal.screen(), "belay: the handoff is written"))
        resume = excerpt(terminal.screen(), "belay resume")
        terminal.quit()

    scene("A fresh session takes up the note")
    quote("you", resume)
    model.script(say("Guarding the null session.", context=12_000))
    with claude.interactive(shlex.split(resume)) as terminal:
        terminal.wait_for("Guarding the null session.")
        request = model.requests[-1]
        quote("model gets", next(line for line in request.newest.splitlines() if NOTE_PATH in line))
