"""A case is what several real runs of one scenario under one set of flags have in common."""
import json
from pathlib import Path

from gclog import pauses_in, shapes, summary
from jvm import Run
from rules import exact_fault, summary_fault, table_fault

# In KB. PLABs and regions round the sizes, and differ from run to run.
SLACK = {"serial": 64, "parnew": 256, "parallel": 256, "cms": 256, "g1": 1100, "zgc": 8192}
MARGIN = {"serial": 0.05, "parnew": 0.1, "zgc": 0.5}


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


class Folder:
    """Holds cases.json, scenarios/SCENARIO.yaml and logs/SCENARIO/VARIANT.log. A case is named SCENARIO/VARIANT."""

    def __init__(self, path: Path) -> None:
        self.path, self.index = path, path / "cases.json"
        self.cases: dict[str, dict] = json.loads(self.index.read_text()) if self.index.exists() else {}

    def scenario(self, name: str) -> Path:
        return self.path / "scenarios" / f"{name.split('/')[0]}.yaml"

    def log(self, name: str) -> Path:
        return self.path / "logs" / f"{name}.log"

    def add(self, name: str, scenario: str, case: dict, log: str) -> None:
        for path, text in ((self.scenario(name), scenario), (self.log(name), log)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        self.cases[name] = case
        rows = (f" {json.dumps(name)}: {json.dumps(case)}" for name, case in sorted(self.cases.items()))
        self.index.write_text("{\n" + ",\n".join(rows) + "\n}\n")
