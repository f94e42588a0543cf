"""Runs a scenario's Java on a real JDK. $GCSIM_JDKS names a folder that holds jdk8, jdk11, jdk17 and jdk21."""
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
GCSIM = os.environ.get("GCSIM", str(ROOT / "build" / "gcsim"))
MACHINE = ["-XX:ActiveProcessorCount=2", "-XX:MaxRAM=8g"]
COLLECTORS = {
    "serial": ["-XX:+UseSerialGC"],
    "parnew": ["-XX:+UseParNewGC"],
    "parallel": ["-XX:+UseParallelGC"],
    "cms": ["-XX:+UseConcMarkSweepGC"],
    "g1": ["-XX:+UseG1GC"],
    "zgc": ["-XX:+UnlockExperimentalVMOptions", "-XX:+UseZGC"],
}
COLLECTORS_OF = {
    8: ["serial", "parnew", "parallel", "cms", "g1"],
    11: ["serial", "parallel", "cms", "g1", "zgc"],
    17: ["serial", "parallel", "g1", "zgc"],
    21: ["serial", "parallel", "g1", "zgc"],
}


class Run(NamedTuple):
    log: str
    status: int


def tool(jdk: int, name: str) -> str:
    path = Path(os.environ.get("GCSIM_JDKS", "jdks")) / f"jdk{jdk}" / "bin" / name
    if not path.exists():
        sys.exit(f"{path} is missing. Install it with: micromamba create -p $GCSIM_JDKS/jdk{jdk} -c conda-forge openjdk={jdk}")
    return str(path)


def case_flags(jdk: int, collector: str) -> list[str]:
    logging = ["-XX:+PrintGCDetails", "-XX:+PrintGCTimeStamps"] if jdk == 8 else ["-Xlog:gc*"]
    return [*MACHINE, *COLLECTORS[collector], *logging]


def scenario_flags(scenario: Path) -> list[str]:
    line = re.search(r"(?m)^flags: *(.*)", scenario.read_text())
    return line[1].split() if line else []


def export(scenario: Path, folder: Path, *options: str, name: str = "Twin") -> Path:
    """Writes the scenario's Java into the folder as a class of that name, and returns the file."""
    source = subprocess.run([GCSIM, "java", *options, str(scenario)], check=True, capture_output=True, text=True).stdout
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.java"
    path.write_text(re.sub(r"\bTwin\b", name, source))
    return path


def compile_java(*sources: Path) -> None:
    """Classes from JDK 8 run on all the later ones."""
    quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]
    subprocess.run([tool(8, "javac"), *quick, "-nowarn", "-encoding", "UTF-8", *map(str, sources)], check=True)


def java_command(jdk: int, flags: list[str], source: Path) -> list[str]:
    return [tool(jdk, "java"), *flags, "-cp", str(source.parent), source.stem]


def gcsim_command(jdk: int, flags: list[str], scenario: Path) -> list[str]:
    return [GCSIM, "--jdk", str(jdk), *flags, str(scenario)]


def run(command: list[str], timeout: float = 120) -> Run:
    done = subprocess.run(command, capture_output=True, text=True, timeout=timeout, check=False)
    return Run(done.stdout, done.returncode)
