"""Post-edit checks on the real hosts."""

from rig import edit_file, say
from rig.linters import configure, provide

MAY_EDIT = {"claude": ["--permission-mode", "acceptEdits"], "codex": ["-s", "workspace-write"]}


def test_the_model_is_sent_the_new_finding_and_not_the_old(wired, sandbox):
    provide(sandbox, "ruff")
    configure(sandbox, allowed=False)
    sandbox.write("a.py", "print(1)\nprint(old_name)\n")
    wired.model.script(edit_file("a.py", "print(1)", "print(2)\nprint(new_name)"), say("Edited."))
    result = wired.headless("Change a.py", *MAY_EDIT[wired.name])
    assert result.returncode == 0, result.stderr
    sent = wired.model.requests[-1].text
    assert "a.py:2: F821 Undefined name `new_name`" in sent
    assert "Undefined name `old_name`" not in sent
