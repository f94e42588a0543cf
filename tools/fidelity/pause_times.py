"""Sets the mean time of each kind of pause beside the real logs'."""
import re
from collections import defaultdict
from statistics import mean

from gclog import CONCURRENT, LEGACY_PAUSE, MARKERS, family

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
        self.means: dict[tuple[str, int, str], list[tuple[float, float]]] = defaultdict(list)

    def add(self, name: str, jdk: int, real_log: str, log: str) -> None:
        real, ours = milliseconds_by_kind(real_log, jdk), milliseconds_by_kind(log, jdk)
        for kind in real.keys() & ours.keys():
            self.means[name.split("/")[1].split("-")[1], jdk, kind].append((mean(real[kind]), mean(ours[kind])))

    def markdown(self) -> str:
        rows = ["| collector | JDK | pause | real, ms | gcsim, ms | scenarios within 2x |", "|---|---|---|---|---|---|"]
        for (collector, jdk, kind), pairs in sorted(self.means.items()):
            real, ours = map(mean, zip(*pairs))
            close = sum(a / 2 <= b <= a * 2 for a, b in pairs)
            rows.append(f"| {collector} | {jdk} | {kind} | {real:.3g} | {ours:.3g} | {close} of {len(pairs)} |")
        return "\n".join(rows)
