"""Wall time, CPU time and peak memory of one whole `kg` command."""

import resource
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

KG = Path(sys.executable).with_name("kg")
SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    gibibytes: float  # the resident sets of all its processes, summed, so that shared pages count several times

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s wall, {self.cpu_seconds:.1f} s CPU, {self.gibibytes:.2f} GiB"


def measure(*arguments: object, folder: Path) -> Cost:
    start, cpu_before, peak = time.perf_counter(), _children_cpu(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen([KG, *map(str, arguments)], cwd=folder, **quiet) as command:
        while command.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (command, *command.children(recursive=True))))
            time.sleep(SAMPLE_SECONDS)
    if command.returncode:
        sys.exit(f"kg {' '.join(map(str, arguments))} ended with status {command.returncode}")
    return Cost(time.perf_counter() - start, _children_cpu() - cpu_before, peak / 2**30)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
