"""Drives the real Claude Code."""

import json
import re
from pathlib import Path

from rig.anthropic_model import AnthropicModel
from rig.host import Host
from rig.sandbox import Argv, Sandbox
from rig.terminal import Interface

MADE_UP_KEY = "sk-ant-mock-00000000000000000000"


class Claude(Host):
    name = "claude"
    hooks_file_name = "settings.json"
    interactive_argv = ("claude",)
    interface = Interface(
        input_box=re.compile(r'^─{20}.*\n❯(?:\sTry ".*"|((?s:.*?)))\n─{20}', re.MULTILINE),
        started=re.compile(r"─\n❯"),
        busy=re.compile("esc to interrupt"),
        dialogs={},
    )

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__(sandbox, AnthropicModel())
        sandbox.env |= {
            "ANTHROPIC_API_KEY": MADE_UP_KEY,
            "ANTHROPIC_BASE_URL": self.model.url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "0",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }
        state = {
            "hasCompletedOnboarding": True,
            "hasSeenAutoDefaultNudge": True,
            "customApiKeyResponses": {"approved": [MADE_UP_KEY[-20:]]},
            "projects": {str(sandbox.repo): {"hasTrustDialogAccepted": True}},
        }
        sandbox.write(sandbox.home / ".claude.json", json.dumps(state))
        # The interactive default is auto mode, whose safety check a scripted model cannot answer.
        settings = {"permissions": {"defaultMode": "acceptEdits", "allow": ["Bash"]}}
        sandbox.write(self.config_dir / "settings.json", json.dumps(settings, indent=2) + "\n")

    def transcripts(self) -> list[Path]:
        return sorted(self.config_dir.glob("projects/*/*.jsonl"))

    def _headless_argv(self, flags: Argv, resume: bool) -> Argv:
        return ["claude", "-p", *(["--continue"] if resume else []), *flags]
