"""Runs belay and the real hosts in a throwaway HOME, against scripted models on loopback."""

from rig.claude import Claude
from rig.codex import Codex
from rig.hook_session import NOTE, OFF_TOPIC, PROFILES, Answer, HookSession
from rig.host import Host
from rig.model import Request, ScriptedModel
from rig.polling import wait_until
from rig.sandbox import Sandbox
from rig.script import Json, Reply, edit_file, http_error, raw, say, shell, write_file
from rig.terminal import Terminal

__all__ = [
    "NOTE",
    "OFF_TOPIC",
    "PROFILES",
    "Answer",
    "Claude",
    "Codex",
    "HookSession",
    "Host",
    "Json",
    "Reply",
    "Request",
    "Sandbox",
    "ScriptedModel",
    "Terminal",
    "edit_file",
    "http_error",
    "raw",
    "say",
    "shell",
    "wait_until",
    "write_file",
]
