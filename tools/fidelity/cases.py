"""A case is what several real runs of one scenario under one set of flags have in common."""
from gclog import pauses_in, shapes, summary
from judge import exact_fault, summary_fault, table_fault
from jvm import Run

# In KB. PLABs and regions round the sizes, and differ from run to run.
SLACK = {"serial": 64, "parnew": 256, "parallel": 256, "cms": 256, "g1": 1100, "zgc": 4200}
MARGIN = {"serial": 0.05, "parnew": 0.1}


def agree(a: Run, b: Run, jdk: int, slack: float) -> bool:
    faults = (exact_fault(pauses_in(a.log, jdk), pauses_in(b.log, jdk), slack), summary_fault(a.log, b.log, slack),
              table_fault(a.log, b.log, slack))
    return a.status == b.status and not any(faults)


def common_prefix(runs: list[Run], jdk: int, slack: float, most: int = 3) -> int:
    first, *others = (pauses_in(run.log, jdk) for run in runs)
    agreed = [n for n in range(min(most, len(first)) + 1) if not any(exact_fault(first[:n], other[:n], slack) for other in others)]
    return max(agreed)


def case_of(runs: list[Run], jdk: int, collector: str, flags: list[str]) -> dict:
    """The first run's log goes with the case."""
    slack = SLACK[collector]
    always = set.intersection(*(shapes(run.log) for run in runs))
    case = {"jdk": jdk, "flags": " ".join(flags), "exit": sorted({run.status for run in runs}), "slack": slack,
            "optional": sorted(shapes(runs[0].log) - always)}
    if all(agree(runs[0], run, jdk, slack / 2) for run in runs[1:]):
        return case | {"grade": "exact"}
    summaries = [summary(pauses_in(run.log, jdk)) for run in runs]
    names = sorted(set().union(*summaries))
    ranges = {name: [bound(each.get(name, 0) for each in summaries) for bound in (min, max)] for name in names}
    return case | {"grade": "range", "prefix": common_prefix(runs, jdk, slack / 2), "ranges": ranges,
                   "margin": MARGIN.get(collector, 0.25), "slack": max(slack, 512)}
