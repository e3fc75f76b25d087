"""Memory settings for a process that does nothing but build."""

import atexit
import ctypes
import gc
import platform

# https://man7.org/linux/man-pages/man3/mallopt.3.html
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 32 << 20


def tune_memory() -> None:
    """The stages make few cycles to collect. What one batch frees is kept for the next, as new pages are slow."""
    gc.set_threshold(500_000, 2, 2)
    atexit.register(gc.freeze)  # or Python would search every object for cycles on its way out
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _KEPT_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 4 * _KEPT_BYTES)
