"""Each package, unpacked far from the checkout, guards a real host."""

import shutil
import subprocess

import pytest

from rig import say, shell
from rig.sandbox import CHECKOUT


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([CHECKOUT / "scripts/package", folder], check=True, capture_output=True)
    return folder


def unpack(sandbox, dist, kind):
    root = sandbox.root / "installed here"
    root.mkdir(exist_ok=True)
    if kind == "deb":
        sandbox.run("dpkg-deb", "--extract", *dist.glob("*.deb"), root)
        return root / "usr"
    sandbox.run("tar", "--strip-components=1", "-C", root, "-xf", *dist.glob("*.tar.gz"))
    return root


def test_packages_hold_everything_and_an_upgrade_keeps_the_wiring(dist, codex, sandbox):
    for kind in ["tarball", "deb"] if shutil.which("dpkg-deb") else ["tarball"]:
        prefix = unpack(sandbox, dist, kind)
        files = {path.name for path in prefix.rglob("*")}
        assert files >= {"_belay", "belay.fish", "README.md", "config.md", "tree-sitter"}
        assert files & {"belay.1", "belay.1.gz"}
        assert all(path.stat().st_mode & 0o026 == 0o004 for path in prefix.rglob("*"))
    (sandbox.bin / "belay").unlink()
    sandbox.link("belay", prefix / "bin/belay")
    sandbox.belay("init")
    with codex.interactive() as terminal:
        terminal.quit()

    (prefix / "bin/belay").unlink()
    unpack(sandbox, dist, kind)
    doctor = sandbox.belay("doctor")
    assert doctor.returncode == 0, doctor.stdout
    codex.model.script(shell("git push --force"), say("Done."))
    assert sandbox.run("codex", "exec", "Begin").stdout.strip() == "Done."
    assert "force-push" in codex.model.requests[1].newest


def test_every_library_that_the_build_installs_has_its_licence():
    setup = (CHECKOUT / "scripts/setup").read_text()
    needed = setup.partition("need_build()")[2].partition("brew_packages")[0].replace(")", " ")
    libraries = {word for word in needed.split() if word.endswith("-dev")}
    assert len(libraries) > 5
    assert libraries <= set((CHECKOUT / "packaging/linked-packages").read_text().split())
