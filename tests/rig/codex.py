"""Drives the real Codex CLI."""

import re
from pathlib import Path

from rig.host import Host
from rig.openai_model import OpenAIModel
from rig.sandbox import Argv, Sandbox
from rig.terminal import Interface

CONFIG = """\
model_provider = "scripted"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
tui.animations = false

[features]
plugins = false  # Codex would fetch its plugin catalogue at every start.

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0

[projects."{repo}"]
trust_level = "trusted"
"""


class Codex(Host):
    name = "codex"
    hooks_file_name = "hooks.json"
    # The daemon would copy 400 MB into the scratch HOME and outlive the test.
    interactive_argv = ("codex", "--no-daemon")
    interface = Interface(
        input_box=re.compile(r"^─{20}.*\n›(?: Ask Codex.*|((?s:.*?)))\n─{20}", re.MULTILINE),
        # The input box is drawn before the dialogs; the model and folder under it only after.
        started=re.compile(r"─\n.* · [/~]"),
        busy=re.compile("esc to interrupt"),
        dialogs={"Hooks need review": ("2", "Enter")},
    )

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__(sandbox, OpenAIModel())
        sandbox.env["SCRIPTED_API_KEY"] = "made-up"
        config = CONFIG.format(url=self.model.url, repo=sandbox.repo)
        sandbox.write(self.config_dir / "config.toml", config)

    def transcripts(self) -> list[Path]:
        return sorted(self.config_dir.glob("sessions/**/rollout-*.jsonl"))

    def _headless_argv(self, flags: Argv, resume: bool) -> Argv:
        resuming = ["resume", "--last"] if resume else []
        return ["codex", "exec", "--dangerously-bypass-hook-trust", *flags, *resuming]
