"""Sets the mean time of each kind of pause beside the real logs'."""
import re
from collections import defaultdict
from statistics import mean

from gclog import CONCURRENT, LEGACY_PAUSE, MARKERS, family
from jvm import COLLECTORS_OF

SECONDS = re.compile(r"([\d.]+) secs\]")
UNIFIED_PAUSE = re.compile(r"\[gc(?:,phases)? *\] GC\(\d+\) (Pause .*) ([\d.]+)ms")


def kind_of(name: str) -> str:
    own = re.search(r"(?i)initial mark|remark|cleanup|mark start|mark end|relocate start", name)
    return own[0].lower() if own else family(name)


def milliseconds_by_kind(log: str, jdk: int) -> dict[str, list[float]]:
    times = defaultdict(list)
    if jdk == 8:
        for head, body in LEGACY_PAUSE.findall(CONCURRENT.sub("", log)):
            # G1 puts the total before its details; the others put it last.
            seconds = SECONDS.findall(body)[0 if "pause" in head else -1]
            times[kind_of(" ".join([head, *MARKERS.findall(body)]))].append(float(seconds) * 1000)
    for name, milliseconds in UNIFIED_PAUSE.findall(log):
        times[kind_of(name)].append(float(milliseconds))
    return times


class Table:
    def __init__(self) -> None:
        # For each collector and kind, the JDK, the real mean and the simulated mean of each case.
        self.means: dict[tuple[str, str], list[tuple[int, float, float]]] = defaultdict(list)

    def add(self, name: str, jdk: int, real_log: str, log: str) -> None:
        real, ours = milliseconds_by_kind(real_log, jdk), milliseconds_by_kind(log, jdk)
        for kind in real.keys() & ours.keys():
            self.means[name.split("/")[1].split("-")[1], kind].append((jdk, mean(real[kind]), mean(ours[kind])))

    def markdown(self) -> str:
        rows = [["collector", "pause", *(f"JDK {jdk}" for jdk in COLLECTORS_OF), "cases within 2x"]]
        rows.append(["---"] * len(rows[0]))
        for (collector, kind), cases in sorted(self.means.items()):
            cells = [cell([pair for of, *pair in cases if of == jdk]) for jdk in COLLECTORS_OF]
            close = sum(real / 2 <= ours <= real * 2 for _, real, ours in cases)
            rows.append([collector, kind, *cells, f"{close} of {len(cases)}"])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def cell(pairs: list[list[float]]) -> str:
    return " / ".join(f"{mean(times):.2g}" for times in zip(*pairs))
