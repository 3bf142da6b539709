"""Every command that reads whole transcripts gives the same answer for a `.jsonl.zst` file."""

import json
import random

import pytest

from rig import Sandbox

COMPRESS = "process.stdout.write(zlib.zstdCompressSync(fs.readFileSync(0)).toString('hex'))"


def compress(sandbox: Sandbox, text: str) -> bytes:
    return bytes.fromhex(sandbox.run("node", "-e", COMPRESS, input=text).stdout)


def read_json(sandbox, *arguments):
    result = sandbox.belay(*arguments, "--json", sandbox.root / "transcripts")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.replace(".jsonl.zst", ".jsonl"))


@pytest.fixture
def recorded(session):
    """Its lines span blocks of the decoder, and one is over the length limit."""
    generator = random.Random(1)
    session.append({"type": "filler", "text": "x" * 5_000_000})
    for index in range(8):
        session.append({"type": "filler", "text": generator.randbytes(index * 9000).hex()})
        session.record_turn("Ship it", "Done.", ("git push -f", 1, "error: rejected"))
        total = {"input_tokens": 100 * (index + 1)}
        session.append_event("token_count", info={"total_token_usage": total})
        usage = {"input_tokens": 100, "output_tokens": 1}
        session.append({"type": "assistant", "message": {"id": f"m{index}", "usage": usage}})
    return session


def test_report_replay_and_import_read_it_as_the_plain_file(recorded):
    sandbox, plain = recorded.sandbox, recorded.transcript
    commands = [["report"], ["replay"], ["memory", "import", "--transcripts"]]
    expected = [read_json(sandbox, *command) for command in commands]
    assert (expected[0]["totals"]["input"], expected[0]["skipped_lines"]) == (800, 1)
    assert expected[1]["totals"]["rules"] == expected[2]["failed_commands"] == 8

    text = plain.read_text()
    frames = compress(sandbox, text[:-50_000]) + compress(sandbox, text[-50_000:-1])
    plain.with_suffix(".jsonl.zst").write_bytes(frames)
    assert read_json(sandbox, "replay") == expected[1]
    plain.unlink()
    assert [read_json(sandbox, *command) for command in commands] == expected


def test_a_truncated_file_is_read_up_to_the_damage_and_reported(recorded):
    sandbox, plain = recorded.sandbox, recorded.transcript
    plain.with_suffix(".jsonl.zst").write_bytes(compress(sandbox, plain.read_text())[:-20_000])
    plain.unlink()

    made = read_json(sandbox, "report")
    assert 0 < made["totals"]["calls"] < 8
    assert made["skipped_lines"] == 2
