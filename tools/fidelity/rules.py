"""Compares a simulated log with a real one. docs/fidelity.md describes the rules."""
import json

from gclog import AGE, HUMONGOUS, SPACE, Pause, pauses_in, shapes, summary
from jvm import ROOT, Run

VOCABULARY = json.loads((ROOT / "tests" / "fixtures" / "vocabulary.json").read_text())


def exact_fault(real: list[Pause], ours: list[Pause], slack: float) -> str | None:
    for n, (theirs, mine) in enumerate(zip(real, ours)):
        if theirs.kind != mine.kind or len(theirs.sizes) != len(mine.sizes):
            return f"pause {n}: real '{theirs.kind}', simulated '{mine.kind}'"
        for a, b in zip(theirs.sizes, mine.sizes):
            # Use before a pause counts whole TLABs of any thread, so it is allowed about two of them.
            if abs(a[0] - b[0]) > slack + 0.04 * a[2] or abs(a[1] - b[1]) > slack or a[2] != b[2]:
                return "pause {}: real {:.0f}K->{:.0f}K({:.0f}K), simulated {:.0f}K->{:.0f}K({:.0f}K)".format(n, *a, *b)
    return None if len(real) == len(ours) else f"real {len(real)} pauses, simulated {len(ours)}"


def summary_fault(real_log: str, log: str, slack: float) -> str | None:
    """Compares the heap summary printed at exit."""
    real, ours = ([tuple(map(int, pair)) for pair in SPACE.findall(text)] for text in (real_log, log))
    for n, ((total, used), (my_total, my_used)) in enumerate(zip(real, ours)):
        # The first space holds eden, where the exiting JVM takes up to two more TLABs.
        if total != my_total or abs(used - my_used) > slack + (0.04 * total if n == 0 else 0):
            return f"at exit: real {used}K of {total}K, simulated {my_used}K of {my_total}K"
    return None if len(real) == len(ours) else f"at exit: real {len(real)} spaces, simulated {len(ours)}"


def table_fault(real_log: str, log: str, slack: float) -> str | None:
    """Compares the age tables, leaving out ages that hold little, and the counts of humongous regions."""
    real, ours = ([(int(age), int(size) // 1024) for age, size in AGE.findall(text)] for text in (real_log, log))
    for these, those, whose in ((real, ours, "real"), (ours, real, "simulated")):
        for age, size in these:
            if size > 2 * slack and not any(age == other and abs(size - amount) <= slack for other, amount in those):
                return f"only the {whose} log has {size}K of age {age}"
    real, ours = HUMONGOUS.findall(real_log), HUMONGOUS.findall(log)
    return None if real == ours else f"humongous regions: real {real}, simulated {ours}"


def range_fault(ranges: dict, ours: dict, slack: float, margin: float) -> str | None:
    for name in sorted(ranges.keys() | ours.keys()):
        low, high = ranges.get(name, (0, 0))
        spare = slack if "KB" in name else 3 if name == "marking" else 1
        least = max(low * (1 - margin) - spare, 1 if low > 1 else 0)
        if not least <= ours.get(name, 0) <= high * (1 + margin) + spare:
            return f"{name}: real {low}..{high}, simulated {ours.get(name, 0)}"
    return None


def fault(case: dict, real_logs: list[str], simulated: Run) -> str | None:
    """The first of the real logs is the case's own. The others only add to the vocabulary."""
    real_log, (log, status) = real_logs[0], simulated
    vocabulary = set(VOCABULARY[str(case["jdk"])]).union(*map(shapes, real_logs))
    if status not in case["exit"]:
        return f"exit status: real {case['exit']}, simulated {status}"
    if status == 1 and not log and "gc,heap,exit" not in real_log and not pauses_in(real_log, case["jdk"]):
        return None  # Both refused the flags. The JVM may have logged its start-up first.
    real, ours = pauses_in(real_log, case["jdk"]), pauses_in(log, case["jdk"])
    if case["grade"] == "exact":
        found = (exact_fault(real, ours, case["slack"]) or summary_fault(real_log, log, case["slack"])
                 or table_fault(real_log, log, case["slack"]))
    else:
        found = (exact_fault(real[: case["prefix"]], ours[: case["prefix"]], case["slack"])
                 or range_fault(case["ranges"], summary(ours), case["slack"], case["margin"]))
    written = shapes(log)
    missing, unknown = shapes(real_log) - set(case["optional"]) - written, written - vocabulary
    return found or (f"never printed: {min(missing)}" if missing else f"no JVM printed: {min(unknown)}" if unknown else None)
