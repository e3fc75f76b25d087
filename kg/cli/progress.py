"""A progress line on a terminal. It has no thread of its own, so that the build's workers can still be forked."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5
_WIDTH = 24
_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    start = time.monotonic()

    def show(stage: str, done: int, total: int) -> None:
        if (elapsed := time.monotonic() - start) > _QUIET_SECONDS:
            filled = _WIDTH * done // max(1, total)
            bar = "━" * filled + "·" * (_WIDTH - filled)
            _write(f"{_CLEAR_LINE}{stage:<20} {bar} {100 * done // max(1, total):3}%  {elapsed:.0f} s")

    try:
        yield show
    finally:
        _write(_CLEAR_LINE)


def _write(text: str) -> None:
    sys.stderr.write(text)
    sys.stderr.flush()
