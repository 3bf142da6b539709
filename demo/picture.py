"""usage: scripts/demo picture

Draws the README's picture from the screen of the real Claude Code. Only the colours are added.
"""

from html import escape

from rig import Claude, say, shell, terminal, write_file
from rig.sandbox import CHECKOUT

PICTURE = CHECKOUT / "docs/at-work.svg"
COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 104, 8.4, 19, 18


def screen_of_a_session(claude: Claude) -> list[str]:
    claude.sandbox.write("Makefile", "test:\n\t@echo 12 passed\n")
    claude.model.script(
        write_file("login.js", "const user = session?.user;\n"),
        say("I guarded the null session. All tests pass."),
        shell("make test"),
        say("Now they have run: 12 passed."),
        say("Parked."),
    )
    terminal.COLUMNS = COLUMNS
    start = ["belay", "start", "fix the login crash", "--permission-mode", "acceptEdits"]
    with claude.interactive([*start, "--allowedTools", "Bash"]) as window:
        window.wait_for("Now they have run")
        for prompt, answer in (
            ("Also draft a roadmap for the new architecture", "Own session"),
            ("park: a roadmap for the new architecture", "Parked."),
        ):
            window.wait_idle()
            window.clear_input()
            window.submit(prompt)
            window.wait_for(answer)
        screen = window.screen()
    screen = screen.replace("⎿", "└")  # Few fonts have it.
    return screen[screen.index("❯ fix") : screen.rindex("Parked.") + len("Parked.")].splitlines()


def drawn(lines: list[str]) -> str:
    rows = []
    colour = ""
    for number, line in enumerate(lines, 1):
        if "belay:" in line:
            colour = "#f0b54d"
        elif not line.startswith("  "):
            colour = "#8ec7ff" if line.startswith("❯") else "#d8dee6"
        place = f'x="{MARGIN}" y="{MARGIN + number * LINE_HEIGHT - 5}"'
        rows.append(f'<text {place} fill="{colour}" xml:space="preserve">{escape(line)}</text>\n')
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, len(lines) * LINE_HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="13.9">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#15191f"/>\n{"".join(rows)}</svg>\n'
    )


def play(claude: Claude) -> None:
    PICTURE.write_text(drawn(screen_of_a_session(claude)), encoding="utf-8")
