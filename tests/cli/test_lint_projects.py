"""Post-edit checks in project layouts that a checker's plain command does not cover."""

import json

import pytest

from rig import HookSession
from rig.linters import configure, edit, findings, provide

OLD_ERROR = 'export const old: number = "";\n'
NEW_ERROR = "export const fresh: string = 1;\n"


def make_config(*include, **fields):
    return json.dumps({"compilerOptions": {"types": []}, "include": include, **fields})


LAYOUTS = {
    "vite": {
        "tsconfig.json": """{
            "files": [], // Only references.
            "references": [{"path": "./tsconfig.app.json"}, {"path": "./tsconfig.node.json"},]
        }""",
        "tsconfig.app.json": make_config("src"),
        "tsconfig.node.json": make_config("vite.config.ts"),
    },
    "nested, cyclic and overlapping references": {
        "tsconfig.json": '{"files": [], "include": [], "references": [{"path": "config"}]}',
        "config/tsconfig.json": json.dumps(
            {"files": [], "references": [{"path": p} for p in ("..", "app.json", "all.json")]}
        ),
        "config/app.json": make_config("../src"),
        "config/all.json": make_config("../src", "../vite.config.ts"),
    },
}


@pytest.mark.parametrize("name", ["src/main.ts", "vite.config.ts"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_tsc_follows_project_references(sandbox, layout, name):
    provide(sandbox, "tsc")
    configure(sandbox)
    sources = {"src/main.ts": OLD_ERROR, "vite.config.ts": OLD_ERROR}
    for path, text in (LAYOUTS[layout] | sources).items():
        sandbox.write(path, text)
    sandbox.git("add", ".")
    sandbox.git("commit", "-m", "Add the project")

    answer = edit(HookSession(sandbox, "claude"), {name: OLD_ERROR + NEW_ERROR})

    [finding] = findings(answer)
    assert finding.startswith(f"{name}:2: error TS2322")
    assert sandbox.git("status", "--porcelain", "--ignored") == f"M {name}"


def test_cargo_checks_a_package_whose_lock_file_is_out_of_date(sandbox):
    provide(sandbox, "cargo")
    configure(sandbox)
    lock = 'version = 4\n\n[[package]]\nname = "a"\nversion = "0.1.0"\n'
    sandbox.write("Cargo.lock", lock)
    sandbox.write("Cargo.toml", '[package]\nname = "a"\nversion = "0.2.0"\nedition = "2021"\n')
    sandbox.write("src/lib.rs", "pub const N: u8 = 1;\n")

    answer = edit(HookSession(sandbox, "claude"), {"src/lib.rs": 'pub const N: u8 = "";\n'})

    assert [line.split(": ")[0] for line in findings(answer)] == ["src/lib.rs:1"]
    assert sandbox.read("Cargo.lock") == lock
