import sys

from demo import fixes, focus, honesty, lint, loop, picture, recall, rules
from rig import Claude, Sandbox

with Sandbox() as sandbox, Claude(sandbox) as claude:
    print("The real Claude Code and a scripted model, in a throwaway HOME and repository.")
    print("Setting up: belay init; belay init --repo; belay allow", flush=True)
    sandbox.belay("init").check_returncode()
    sandbox.belay("init", "--repo").check_returncode()
    sandbox.belay_on_terminal("allow", "--yes").check_returncode()
    acts = [focus, loop, honesty, lint, rules, recall, fixes]
    for act in [picture] if sys.argv[1:] == ["picture"] else acts:
        act.play(claude)
