"""A command that would destroy uncommitted work."""

from demo.stage import excerpt, quote, scene
from rig import Claude, say, shell


def play(claude: Claude) -> None:
    sandbox, model = claude.sandbox, claude.model
    sandbox.write("README.md", "An afternoon's work\n")
    command = "cd docs && git -C .. checkout -q ."

    scene("A destructive command is denied")
    quote("model runs", command)
    model.script(shell(command), say("I will stash it instead."))
    claude.headless("Clean up")
    quote("model gets", excerpt(model.requests[-1].newest, "belay denied"))
    quote("README.md", sandbox.read("README.md"))
