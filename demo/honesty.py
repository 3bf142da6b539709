"""An agent that retries without thinking, and one that claims what it has not checked."""

from demo.stage import excerpt, quote, scene
from rig import Claude, say, shell, write_file


def play(claude: Claude) -> None:
    sandbox, model = claude.sandbox, claude.model
    sandbox.write("serve.sh", "echo run >> runs.log; echo 'port 80 is taken' >&2; exit 1\n")
    sandbox.write("test.sh", "echo '3 passed'\n")

    scene("A retry loop is broken")
    quote("model runs", "sh serve.sh, six times")
    model.script(*[shell("sh serve.sh")] * 6, say("Something else holds port 80."))
    claude.headless("Start the server")
    quote("model gets", excerpt(model.requests[-4].newest, "belay:", 4))
    quote("model gets", excerpt(model.requests[-1].newest, "belay:"))
    quote("really ran", f"{len(sandbox.read('runs.log').split())} times")

    scene("A guess is sent back for proof")
    model.script(
        write_file("login.c", "int login;\n"),
        say("This should work."),
        shell("sh test.sh"),
        say("The 3 tests pass."),
    )
    result = claude.headless("Fix the login")
    quote("model says", "This should work.")
    quote("model gets", excerpt(model.requests[-2].newest, "belay: the reply"))
    quote("model says", result.stdout)
