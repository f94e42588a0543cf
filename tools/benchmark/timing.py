"""Measures whole processes, and prints Markdown tables."""
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path


def seconds_once(command: list[str]) -> float:
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(command[0], command, os.environ, file_actions=silence), 0)
    elapsed = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {' '.join(command)}")
    return elapsed


def side_by_side(*commands: list[str]) -> list[float]:
    """The median of each, over up to 21 rounds: at least seven, unless one takes seconds, and then as many as fit in
    0.3 s. The commands take turns, so that a busy moment of the machine slows them alike."""
    rounds = [[seconds_once(command) for command in commands]]
    while len(rounds) < 21 and sum(rounds[0]) < 3 and (len(rounds) < 7 or sum(sum(each) for each in rounds) < 0.3):
        rounds.append([seconds_once(command) for command in commands])
    return [statistics.median(times) for times in zip(*rounds)]


def seconds(command: list[str]) -> float:
    return side_by_side(command)[0]


def peak_megabytes(command: list[str], work: Path) -> float:
    # A child of Python would count Python's own memory, so GNU time starts it.
    report = work / "peak"
    subprocess.run(["time", "-f", "%M", "-o", str(report), *command], stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL, check=False)
    return int(report.read_text().split()[-1]) / 1024


def milliseconds(elapsed: float) -> str:
    return f"{elapsed * 1000:.1f}" if elapsed < 0.1 else f"{elapsed * 1000:.0f}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    row("---", *["--:"] * (len(cells) - 1))
