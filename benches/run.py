#!/usr/bin/env python3
"""Times the release build and its peers, at a usual size and at ten times it.

    benches/run.py            every job
    benches/run.py scrabble   the jobs whose commands hold that text

Needs bash and GNU time. A peer that is not installed is left out.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import inputs
from jobs import JOBS, SCALES, Job

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", inputs.PROJECT / "target")).resolve()
MAX_RUNS = 5
# No further run of a job is started after this long.
ENOUGH_SECONDS = 2


def measure(command: str) -> list[str]:
    """The best time in milliseconds, and the peak memory of the last run in megabytes."""
    piped = f"set -o pipefail; {command} | cat > /dev/null"
    times: list[float] = []
    while len(times) < MAX_RUNS and sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        subprocess.run(["time", "-f", "%M", "-o", "peak", "bash", "-c", piped], check=True)
        times.append(time.perf_counter() - start)
    kilobytes = int(Path("peak").read_text())
    return [f"{min(times) * 1000:,.0f}", f"{kilobytes / 1024:,.0f}"]


def table_row(job: Job) -> str:
    cells = [cell for command in job.commands() for cell in measure(command)]
    cells += [""] * (2 * len(SCALES) - len(cells))
    return f"| {job.name} | {' | '.join(cells)} |"


def main(wanted: str = "") -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=inputs.PROJECT, check=True)
    os.environ["PATH"] = f"{TARGET / 'release'}{os.pathsep}{os.environ['PATH']}"
    os.environ["LC_ALL"] = "C"
    os.environ.pop("WORDGAMES_WORDS", None)

    folder = TARGET / "bench"
    shutil.copytree(inputs.PROJECT / "data/examples", folder, dirs_exist_ok=True)
    os.chdir(folder)
    shutil.copy(inputs.WORD_LIST, "list.txt")
    for scale in SCALES:
        inputs.write_all(scale)

    for heading, jobs in JOBS.items():
        chosen = [job for job in jobs if wanted in job.command and shutil.which(job.program())]
        if chosen:
            print(f"\n| {heading} | ms | MB | Ten times: ms | MB |\n|---|--:|--:|--:|--:|")
        for job in chosen:
            print(table_row(job), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])
