"""Fixtures for every test that runs the built binary or a real host."""

import signal
from collections.abc import Iterator
from pathlib import Path

import pytest

from rig import Claude, Codex, HookSession, Host, Sandbox, published_models
from rig.embedding import install_model, link_model
from rig.memory_client import Memory
from rig.small_models import save_synonym_model

# A shell starts a background job with SIGINT ignored, and the programs under test would inherit it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--with-model", action="store_true", help="install the embedding model in every sandbox"
    )
    parser.addoption(
        "--published-models", action="store_true", help="use the models in build/models"
    )


@pytest.fixture(scope="session")
def model_directory(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Path:
    if not request.config.getoption("--published-models"):
        return save_synonym_model(tmp_path_factory.mktemp("model"))
    if not published_models.is_downloaded(published_models.DEFAULT_MODEL):
        pytest.skip("the hub refused the default model")
    return published_models.get_directory(published_models.DEFAULT_MODEL)


@pytest.fixture(scope="session")
def converted_model(model_directory: Path) -> Iterator[Path]:
    with Sandbox() as sandbox:
        yield install_model(sandbox, model_directory)


@pytest.fixture
def sandbox(request: pytest.FixtureRequest) -> Iterator[Sandbox]:
    with Sandbox() as sandbox:
        if request.config.getoption("--with-model"):
            link_model(sandbox, request.getfixturevalue("converted_model"))
        yield sandbox


@pytest.fixture
def memory(sandbox: Sandbox) -> Memory:
    return Memory(sandbox)


@pytest.fixture
def claude(sandbox: Sandbox) -> Iterator[Claude]:
    with Claude(sandbox) as claude:
        yield claude


@pytest.fixture
def codex(sandbox: Sandbox) -> Iterator[Codex]:
    with Codex(sandbox) as codex:
        yield codex


@pytest.fixture(params=["claude", "codex"])
def host(request: pytest.FixtureRequest) -> Host:
    """Runs the test once on each host."""
    host: Host = request.getfixturevalue(request.param)
    return host


@pytest.fixture(params=["claude", "codex"])
def session(request: pytest.FixtureRequest, sandbox: Sandbox) -> HookSession:
    """Runs the test once with each host's payloads, and no real host."""
    return HookSession(sandbox, request.param)


@pytest.fixture
def wired(host: Host) -> Host:
    """Each real host, after `belay init`."""
    result = host.sandbox.belay("init", "--host", host.name)
    assert result.returncode == 0, result.stderr
    return host
