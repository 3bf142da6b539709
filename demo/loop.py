"""An unattended run that the model tries to end early."""

from demo.stage import excerpt, quote, scene
from rig import Claude, say, write_file

CHECK = "grep -q null login.py"


def play(claude: Claude) -> None:
    model = claude.model
    first = len(model.requests)
    model.script(
        say("I have found the cause, so I will stop here.", context=2000),
        write_file("login.py", "# Guards the null session.\n"),
        say("The null session is guarded."),
    )
    flags = ["--until", CHECK, "--unattended", "--permission-mode", "acceptEdits"]

    scene("The loop keeps a session going until its check passes")
    quote("you", f'belay start --until "{CHECK}" {" ".join(flags[2:])} fix the login crash')
    run = claude.sandbox.belay("start", *flags, "fix the login crash")
    run.check_returncode()
    quote("model gets", excerpt(model.requests[first + 1].newest, "belay: not done yet", 3))
    quote("belay", run.stdout)
