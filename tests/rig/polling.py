"""Waiting for a condition, since no fixed pause suits both a fast and a loaded machine."""

import time
from collections.abc import Callable

TIMEOUT_SECONDS = 60.0
POLL_SECONDS = 0.05


def wait_until(
    condition: Callable[[], object],
    explain: Callable[[], str] = lambda: "the condition never held",
    timeout: float = TIMEOUT_SECONDS,
) -> None:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"after {timeout:g} s: {explain()}")
        time.sleep(POLL_SECONDS)
