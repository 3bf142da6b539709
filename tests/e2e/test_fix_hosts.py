"""A real failure and its fix, on the real hosts."""

import json

from rig import say, shell

CHECK = "node check.js"
SETUP = "sh tools/setup.sh"


def test_a_fix_made_on_one_host_meets_its_error_on_both(claude, codex, sandbox, memory):
    sandbox.belay("init").check_returncode()
    sandbox.write("check.js", "require('ledger');\n")
    sandbox.write("tools/setup.sh", "mkdir -p node_modules && touch node_modules/ledger.js\n")

    heard = []
    for host in (codex, claude, codex):
        (sandbox.repo / "node_modules/ledger.js").unlink(missing_ok=True)
        host.model.script(shell(CHECK), shell(SETUP), shell(CHECK), say("It runs."))
        host.headless("Go on")
        heard.append(host.model.requests[-3].text)

    assert "Cannot find module 'ledger'" in heard[0]
    assert "belay recalls" not in heard[0]
    for times, text in enumerate(heard[1:], 1):
        assert f"worked {times} of {times} times" in text
        assert f"| 1. Run `{SETUP}`" in text

    # The transcripts hold the very attempts that the hooks have counted.
    mined = json.loads(memory.run("import", "--transcripts", "--json"))
    assert (mined["failed_commands"], mined["added"], mined["counted"]) == (3, 0, 0)
    elsewhere = {"BELAY_HOME": str(sandbox.root / "fresh")}
    mined = json.loads(memory.run("import", "--transcripts", "--json", env=elsewhere))
    assert (mined["added"], mined["counted"]) == (1, 2)
