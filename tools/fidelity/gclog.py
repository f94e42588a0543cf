"""Reads the pauses and the layout out of a HotSpot log."""
import re
from collections import Counter
from typing import NamedTuple

KB = {"B": 1 / 1024, "K": 1, "M": 1024, "G": 1024 * 1024}
SIZE = r"(\d+(?:\.\d+)?)([BKMG])"
CHANGE = re.compile(rf"{SIZE}(?:\([\d.]+[BKMG%]\))?->{SIZE}\((?:{SIZE}|\d+%)\)")
SPACE = re.compile(r"total (\d+)K, used (\d+)K")
OCCUPANCY = re.compile(r"\] (\d+)K\((\d+)K\)")
MARKERS = re.compile(
    r"DefNew|ParNew|PSYoungGen|Tenured|ParOldGen|PSOldGen|CMS(?=[:\d\[ ]*(?::|\(conc))|promotion failed|concurrent mode \w+"
    r"|\(young\)|\(mixed\)|\(initial-mark\)|to-space exhausted|--(?=\s*\[)|new threshold \d+")
CONCURRENT = re.compile(r"(?: CMS: abort preclean due to \w+ )?(?:[\d.]+: )?\[(?:CMS-concurrent|GC concurrent)[^\]]*\](?: \[Times[^\]]*\])?")
LEGACY_PAUSE = re.compile(r"\[((?:Full GC|GC)(?: pause| remark| cleanup)?(?: \((?:System\.gc\(\)|[^)]*)\))?)(.*?)\[Times:", re.S)
BRIEF_PAUSE = re.compile(LEGACY_PAUSE.pattern.replace(r"\[Times:", r" secs\]"), re.S)
AGE = re.compile(r"- age +(\d+): +(\d+) bytes")
HUMONGOUS = re.compile(r"Humongous regions: (\d+)->(\d+)")
UNIFIED_LINE = re.compile(r"\[(gc[\w,]*) *\] GC\((\d+)\) (.*)")
# Lines that describe the JVM's build or host rather than the collector.
HOST = re.compile(r"Version:|CDS archive|gc,stats|NUMA|Large Page|Backing File|Heap backed|Available space|Load:|warning")


class Pause(NamedTuple):
    kind: str
    sizes: list  # (before, after, capacity) in KB; the whole heap comes last


def sizes_in(text: str) -> list:
    return [tuple(float(n) * KB[unit] if n else 0 for n, unit in zip(m[::2], m[1::2])) for m in CHANGE.findall(text)]


def legacy_pauses(log: str) -> list[Pause]:
    pauses = []
    for head, body in (LEGACY_PAUSE if "[Times:" in log else BRIEF_PAUSE).findall(CONCURRENT.sub("", log)):
        body = re.sub(r"\[Metaspace[^\]]*\]", "", body)
        sizes = sizes_in(body.split("Heap:")[-1])
        sizes = sizes or [(float(used), float(used), float(total)) for used, total in OCCUPANCY.findall(body)]
        pauses.append(Pause(" ".join([head, *MARKERS.findall(body)]), sizes))
    return pauses


def unified_pauses(log: str) -> list[Pause]:
    pauses = []
    spaces: dict[str, list] = {}
    for tags, gc_id, text in UNIFIED_LINE.findall(log):
        if tags == "gc,heap":
            spaces.setdefault(gc_id, []).extend(sizes_in(text)[:1])
        elif tags == "gc" and text.startswith(("Pause", "Garbage Collection")) and (change := CHANGE.search(text)):
            parts = spaces.pop(gc_id, [])
            # The whole heap is printed in megabytes; the spaces' own lines are more precise.
            whole = [tuple(map(sum, zip(*parts)))] if len(parts) == 2 else sizes_in(text)
            pauses.append(Pause(text[: change.start()].strip(), parts + whole))
    return pauses


def pauses_in(log: str, jdk: int) -> list[Pause]:
    return legacy_pauses(log) if jdk == 8 else unified_pauses(log)


def outline(log: str, jdk: int) -> list[str]:
    """A short line for each pause, and one for the heap at exit."""
    lines = []
    for kind, sizes in pauses_in(log, jdk):
        name = re.sub(r"Pause |G1 | ?\((?:Allocation Failure|G1 Evacuation Pause|Normal)\)|new | Allocation", "", kind)
        lines.append(" ".join([name, *("{:.0f}->{:.0f}({:.0f})".format(*size) for size in sizes[:2])]))
    return [*lines, " ".join(["exit", *(f"{used}({total})" for total, used in SPACE.findall(log)[-2:])])]


def family(kind: str) -> str:
    for name, pattern in [("z cycle", "^Garbage"), ("full", r"Full|Tenured|concurrent mode|ParNew.* CMS"),
                          ("marking", "Initial Mark|[Rr]emark|[Cc]leanup"), ("mixed", r"\([Mm]ixed\)")]:
        if re.search(pattern, kind):
            return name
    return "young"


def summary(pauses: list[Pause]) -> dict:
    figures = dict(Counter(family(p.kind) for p in pauses))
    after = [p.sizes[-1][1] for p in pauses if p.sizes and family(p.kind) != "marking"]
    capacity = max((p.sizes[-1][2] for p in pauses if p.sizes), default=0)
    return figures | {"mean KB after": round(sum(after) / len(after)) if after else 0, "largest KB capacity": round(capacity)}


def shapes(log: str) -> set[str]:
    """The log's fragments, with figures and their padding blanked out. Indentation, shown as `_`, and other spacing count."""
    lines = [line for line in log.splitlines() if not HOST.search(line)]
    text = re.sub(r"\[[\d.]+s\]|\d+\.\d{3}: ", "", "\n".join(lines))
    text = re.sub(r"0x[0-9a-f]+", "#", text)
    text = re.sub(r"-?\d+(?:\.\d+)?(?: ?[BKMG]\b)?", "#", text)
    text = re.sub(r" +(?=#)|(?<=#) +", " ", text)
    text = re.sub(r"(?m)^(  +)\[?", lambda indent: "_" * len(indent[1]), text)
    return {part.strip() for part in re.split(r"[\[\]\n]", text)} - {""}
