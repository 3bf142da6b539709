import json
import os
import pty
import re
import subprocess
import threading

import pytest

from rig.embedding import install_model, link_model, model_file
from rig.hub import LARGE_FILE, Hub
from rig.polling import TIMEOUT_SECONDS
from rig.small_models import save_small_model

NAME = "example/small-model"


@pytest.fixture
def folder(sandbox):
    link_model(sandbox, None)
    return save_small_model(sandbox.root / "model")


@pytest.fixture
def hub(folder):
    with Hub(NAME, folder) as hub:
        yield hub


def status(sandbox):
    return json.loads(sandbox.belay("model", "status", "--json").stdout)


def refusal(sandbox, source, env=None):
    """Why it was not installed. The model that was there must stay, and nothing else."""
    earlier = install_model(sandbox, save_small_model(sandbox.root / "earlier", dimensions=8))
    before = earlier.read_bytes()
    result = sandbox.belay("model", "install", source, env=env)
    assert (result.returncode, result.stdout) == (1, "")
    assert earlier.read_bytes() == before
    assert not list(earlier.parent.glob("model.download"))
    return result.stderr


def test_a_folder_is_installed_and_removed(sandbox, folder):
    assert status(sandbox) == {"installed": False}
    assert install_model(sandbox, folder).stat().st_mode & 0o777 == 0o600
    assert status(sandbox).items() >= {"name": str(folder), "dimensions": 24}.items()
    assert "Removed" in sandbox.belay("model", "remove").stdout
    assert status(sandbox) == {"installed": False}
    assert "belay model install" in sandbox.belay("model", "embed", "text").stderr


def test_a_download_gives_the_same_model_as_its_folder(sandbox, folder, hub):
    result = sandbox.belay("model", "install", NAME, env=hub.env)
    assert (result.returncode, result.stderr) == (0, "")
    downloaded = status(sandbox)
    install_model(sandbox, folder)
    assert (downloaded["name"], downloaded["identity"]) == (NAME, status(sandbox)["identity"])
    assert not list(model_file(sandbox).parent.glob("model.download"))


def test_the_default_is_multilingual(sandbox, hub):
    hub.name = "minishlab/potion-multilingual-128M"
    assert sandbox.belay("model", "install", env=hub.env).returncode == 0
    assert status(sandbox)["name"] == hub.name


def test_a_terminal_shows_progress(sandbox, hub):
    seen = threading.Event()
    hub.goes_on = lambda: seen.wait(TIMEOUT_SECONDS)
    controller, terminal = pty.openpty()
    argv = [sandbox.bin / "belay", "model", "install", NAME]
    with subprocess.Popen(
        argv, env=sandbox.env | hub.env, cwd=sandbox.repo, stderr=terminal
    ) as run:
        os.close(terminal)
        shown = b""
        while not re.search(rb"\] [1-9]\d?%", shown):
            shown += os.read(controller, 4096)
        seen.set()
        assert run.wait(TIMEOUT_SECONDS) == 0
    os.close(controller)


@pytest.mark.parametrize("name", [LARGE_FILE, "tokenizer.json"])
def test_a_file_that_fails_its_checksum_is_refused(sandbox, hub, name):
    hub.files[name] = hub.files[name][:-1] + b" "
    assert f"{name} does not match the checksum" in refusal(sandbox, NAME, hub.env)


def test_a_file_without_a_checksum_is_refused(sandbox, hub):
    hub.checksums["config.json"] = ""
    assert "states no checksum" in refusal(sandbox, NAME, hub.env)


def test_a_broken_transfer_says_to_try_again(sandbox, hub):
    hub.goes_on = lambda: False
    assert "Try again" in refusal(sandbox, NAME, hub.env)


def test_an_unknown_name_is_named(sandbox, hub):
    error = refusal(sandbox, "example/other", hub.env)
    assert "example/other" in error and "404" in error


@pytest.mark.parametrize("name", ["nothing", "../a", "a/b/c", "a/b?c"])
def test_what_is_no_name_is_never_sent(sandbox, hub, name):
    assert "neither a folder nor a name" in refusal(sandbox, name, hub.env)
    assert hub.paths == []


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("config.json", lambda _: b"", "config.json is missing or empty"),
        ("config.json", lambda _: b"[]", "config.json: it is not a JSON object"),
        ("tokenizer.json", lambda old: old[:99], "tokenizer.json: it is not a tokenizer"),
        ("tokenizer.json", lambda old: old.replace(b'"WordPiece"', b'"BPE"'), "does not support"),
        (LARGE_FILE, lambda old: old[:-8], LARGE_FILE),
        (LARGE_FILE, lambda _: b"version https://git-lfs", LARGE_FILE),
        (LARGE_FILE, lambda old: old.replace(b"embeddings", b"parameters"), "not a model2vec"),
        (LARGE_FILE, lambda old: old[:-4] + b"\xff" * 4, "is not finite"),
    ],
)
def test_a_bad_file_is_named(sandbox, folder, name, damage, reason):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    assert reason in refusal(sandbox, folder)


@pytest.mark.parametrize("number", [2**32 + 1, 1e70, 1.5, -1])
def test_a_token_id_that_does_not_fit_is_refused(sandbox, folder, number):
    tokeniser = json.loads((folder / "tokenizer.json").read_text())
    tokeniser["model"]["vocab"]["extra"] = number
    (folder / "tokenizer.json").write_text(json.dumps(tokeniser))
    assert "not a whole number in range" in refusal(sandbox, folder)


@pytest.mark.parametrize(("key", "place"), [("shape", 0), ("data_offsets", 0), ("data_offsets", 1)])
def test_a_tensor_size_with_a_fraction_is_refused(sandbox, folder, key, place):
    content = (folder / LARGE_FILE).read_bytes()
    end = 8 + int.from_bytes(content[:8], "little")
    tensors = json.loads(content[8:end])
    tensors["embeddings"][key][place] += 0.5
    header = json.dumps(tensors).encode()
    (folder / LARGE_FILE).write_bytes(len(header).to_bytes(8, "little") + header + content[end:])
    assert "not a safetensors file" in refusal(sandbox, folder)


def test_a_damaged_model_is_reported_and_search_goes_by_words(sandbox, folder, memory):
    file = install_model(sandbox, folder)
    memory.add("reset", "Reset the test database")
    file.write_bytes(file.read_bytes()[:-1])
    assert "Run `belay model install`" in sandbox.belay("model", "status").stderr
    assert "reset" in memory.run("search", "database")


def test_installing_leaves_a_linked_model_as_it_was(sandbox, folder):
    shared = sandbox.write(sandbox.root / "shared.bin", "shared")
    link_model(sandbox, shared)
    install_model(sandbox, folder)
    assert shared.read_text() == "shared"
