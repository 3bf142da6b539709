"""Installs an embedding model in a sandbox."""

from pathlib import Path

from rig.sandbox import Sandbox


def model_file(sandbox: Sandbox) -> Path:
    return sandbox.home / ".local/share/belay/model.bin"


def install_model(sandbox: Sandbox, directory: Path) -> Path:
    result = sandbox.belay("model", "install", directory)
    assert result.returncode == 0, result.stderr
    return model_file(sandbox)


def link_model(sandbox: Sandbox, converted: Path | None) -> None:
    """Shares a model that was converted once. None leaves the sandbox without any."""
    file = model_file(sandbox)
    file.unlink(missing_ok=True)
    if converted:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.symlink_to(converted)
