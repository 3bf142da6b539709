"""An error that one session gets past, and a later one meets with that fix."""

from demo.stage import excerpt, quote, scene
from rig import Claude, say, shell

CHECK = "node check.js"
SETUP = "sh tools/setup.sh"


def play(claude: Claude) -> None:
    model, sandbox = claude.model, claude.sandbox
    scene("An error is met with its earlier fix")
    sandbox.write("check.js", "require('ledger');\n")
    sandbox.write("tools/setup.sh", "mkdir -p node_modules && touch node_modules/ledger.js\n")
    model.script(shell(CHECK), shell(SETUP), shell(CHECK), say("It runs."))
    claude.headless("Run the check")
    quote("model runs", CHECK)
    quote("model gets", excerpt(model.requests[-3].text, "Error: Cannot find module"))
    quote("model runs", f"{SETUP}\n{CHECK}")

    (sandbox.repo / "node_modules/ledger.js").unlink()
    model.script(shell(CHECK), say("I know this one."))
    claude.headless("Run the check")
    quote("new session", f"{CHECK}, with the module gone again")
    quote("model gets", excerpt(model.requests[-1].text, "belay recalls a fix", 8))
