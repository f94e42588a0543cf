"""Asks a real JVM and gcsim about a trial, and shrinks it where they disagree."""
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator, NamedTuple

import jvm
from cases import case_of
from draw import Step, Trial
from rules import fault


class Verdict(NamedTuple):
    case: dict
    real: jvm.Run
    ours: jvm.Run
    fault: str | None


def moved(source: Path, run: int) -> Path:
    """The JVM keeps its class path in the heap, and gcsim is not told it. So each run gets a folder of its own."""
    folder = source.parent.with_name(f"{source.parent.name}-{'x' * (8 * run % 128)}")
    return shutil.copytree(source.parent, folder, dirs_exist_ok=True) / source.name


class Bench:
    """Real runs are kept in a folder, so that judging again after a fix costs next to nothing."""

    def __init__(self, folder: Path, runs: int) -> None:
        self.folder, self.runs = folder, runs
        folder.mkdir(parents=True, exist_ok=True)

    def scenario(self, trial: Trial) -> Path:
        digest = hashlib.sha1(f"{trial.jdk} {trial.collector} {trial.text()}".encode()).hexdigest()[:12]
        path = self.folder / f"{digest}.yaml"
        if not path.exists():
            path.write_text(trial.text())
        return path

    def real_runs(self, trial: Trial) -> list[jvm.Run]:
        path = self.scenario(trial).with_suffix(".json")
        return [jvm.Run(*run) for run in json.loads(path.read_text())] if path.exists() else []

    def record(self, trials: list[Trial]) -> None:
        """Tops up the real runs of each trial. One call of javac serves them all."""
        wanted = [trial for trial in trials if len(self.real_runs(trial)) < self.runs]
        with tempfile.TemporaryDirectory() as work:
            sources = {}
            for n, trial in enumerate(wanted):
                try:
                    sources[n] = jvm.export(self.scenario(trial), Path(work) / str(n), name=f"Twin{n}")
                except subprocess.CalledProcessError:
                    continue  # Shrinking has removed a step that another one needs.
            if sources:
                jvm.compile_java(*sources.values())
            for n, source in sources.items():
                trial, runs = wanted[n], self.real_runs(wanted[n])
                flags = trial.flags + jvm.case_flags(trial.jdk, trial.collector)
                runs += [jvm.run(jvm.java_command(trial.jdk, flags, moved(source, run)))
                         for run in range(len(runs), self.runs)]
                self.scenario(trial).with_suffix(".json").write_text(json.dumps(runs))

    def judge(self, trial: Trial) -> Verdict | None:
        runs = self.real_runs(trial)
        if not runs:
            return None
        # gcsim would drop a scenario's own flag that the JVM refuses.
        flags = trial.flags + jvm.case_flags(trial.jdk, trial.collector)
        case = case_of(runs, trial.jdk, trial.collector, flags)
        ours = jvm.run(jvm.gcsim_command(trial.jdk, flags, self.scenario(trial)))
        return Verdict(case, runs[0], ours, fault(case, [run.log for run in runs], ours))

    def shrink(self, trial: Trial, verdict: Verdict) -> tuple[Trial, Verdict]:
        """Simplifies the trial for as long as the JVM agrees with itself and gcsim does not."""
        for candidate in simpler(trial):
            self.record([candidate])
            found = self.judge(candidate)
            if found and found.fault and found.case["grade"] == "exact" and found.ours.status < 2:
                return self.shrink(candidate, found)
        return trial, verdict


def simpler(trial: Trial) -> Iterator[Trial]:
    for steps in simpler_steps(trial.steps):
        yield trial._replace(steps=steps)
    for flag in trial.flags:
        if flag.startswith("-XX:"):
            yield trial._replace(flags=[other for other in trial.flags if other != flag])


def simpler_steps(steps: list[Step]) -> Iterator[list[Step]]:
    for n in reversed(range(len(steps))):
        before, step, after = steps[:n], steps[n], steps[n + 1:]
        if before or after:
            yield before + after
        if isinstance(step, str):
            continue
        for key in ("count", "repeat"):
            if isinstance(step.get(key), int) and step[key] > 1:
                yield [*before, step | {key: step[key] // 2}, *after]
        if isinstance(step.get("repeat"), int):
            yield from ([*before, step | {"steps": body}, *after] for body in simpler_steps(step["steps"]))
