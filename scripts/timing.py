"""Times whole processes, for the comparison scripts. Needs GNU time."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass
class Run:
    seconds: float
    peak_mib: float
    output: str
    user_seconds: float = 0


def run(command: list[str], threads: int) -> Run:
    limits = {"RAYON_NUM_THREADS": str(threads), "POLARS_MAX_THREADS": str(threads)}
    with tempfile.NamedTemporaryFile("r") as peak_kib:
        # GNU time is small. A child of Python itself would be charged with Python's memory.
        measured = ["time", "--format=%M", f"--output={peak_kib.name}", *command]
        start, used = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        process = subprocess.run(measured, capture_output=True, text=True, env=os.environ | limits)
        seconds = time.perf_counter() - start
        used = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - used
        if process.returncode != 0:
            sys.exit(f"{' '.join(command)} failed:\n{process.stderr}")
        return Run(seconds, int(peak_kib.read()) / 1024, process.stdout, used)


def race(commands: dict[str, list[str]], threads: int, runs: int) -> dict[str, Run]:
    """Median times. The commands take turns, so that a slow spell of the machine hits them all."""
    rounds = [{name: run(command, threads) for name, command in commands.items()} for _ in range(runs)]
    return {
        name: Run(
            statistics.median(each[name].seconds for each in rounds),
            max(each[name].peak_mib for each in rounds),
            rounds[-1][name].output,
            statistics.median(each[name].user_seconds for each in rounds),
        )
        for name in commands
    }
