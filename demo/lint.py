"""An edit to a file that already has a finding."""

from demo.stage import excerpt, quote, scene
from rig import Claude, edit_file, say
from rig.linters import provide


def play(claude: Claude) -> None:
    sandbox, model = claude.sandbox, claude.model
    provide(sandbox, "ruff")
    sandbox.write("greet.py", 'import os\n\nprint("hello")\n')
    model.script(edit_file("greet.py", 'print("hello")', "print(greeting)"), say("Edited."))

    scene("The model hears only of what its edit broke")
    check = ("ruff", "check", "--quiet", "--no-cache", "--output-format=concise", "greet.py")
    quote("ruff before", sandbox.run(*check).stdout)
    quote("model edits", 'print("hello") -> print(greeting)')
    claude.headless("Use a variable in greet.py", "--permission-mode", "acceptEdits")
    quote("model gets", excerpt(model.requests[-1].text, "belay: editing introduced", 2))
