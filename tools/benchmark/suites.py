"""What the benchmark measures. Each suite prints one table, of the rows that match a pattern."""
import re
import subprocess
from pathlib import Path
from typing import Callable

import jvm
from timing import header, milliseconds, peak_megabytes, row, seconds, side_by_side

RECORDED = jvm.ROOT / "tests" / "fixtures" / "cases" / "scenarios"
OWN = Path(__file__).parent / "scenarios"
BESIDE_THE_JVM = [
    *(RECORDED / f"{name}.yaml" for name in ("eden-overflow", "tenuring-threshold", "steady-service", "random-cache", "testgc", "binary-trees")),
    *(OWN / f"{name}.yaml" for name in ("orders", "sessions", "object-trees", "rewiring", "small-trees", "workers",
                                        "documents", "linked-queue", "weak-index", "scene", "shuffle", "requests", "buckets", "rows",
                                        "lru", "fill", "matrix", "softs", "pool", "batches", "fifo", "wide", "chains", "forest",
                                        "buffer", "pages", "mailboxes", "growing", "pruning", "ring", "grid", "stack", "undo",
                                        "friends", "tokens", "inventory", "versions")),
]
SUBJECTS = [(8, "serial"), (8, "parallel"), (8, "cms"), (8, "g1"), (21, "serial"), (21, "parallel"), (21, "g1"), (21, "zgc")]


def without_sleeps(scenario: Path, work: Path) -> Path:
    copy = work / scenario.name
    copy.write_text(re.sub(r"(?m)^ *- sleep:.*\n", "", scenario.read_text()))
    return copy


def flags_for(jdk: int, collector: str) -> list[str]:
    # ZGC spends a 2 MB page on every large array, and fails in the textbook heaps.
    return jvm.case_flags(jdk, collector) + (["-Xms256m", "-Xmx256m"] if collector == "zgc" else [])


def beside_the_jvm(work: Path, only: re.Pattern) -> None:
    subjects = [(jdk, collector) for jdk, collector in SUBJECTS if only.search(f"{collector} {jdk}")] or SUBJECTS
    header("scenario", *(f"{collector} {jdk}" for jdk, collector in subjects))
    for original in [path for path in BESIDE_THE_JVM if only.search(path.stem)] or BESIDE_THE_JVM:
        scenario = without_sleeps(original, work)
        source = jvm.export(scenario, work / scenario.stem)
        jvm.compile_java(source)
        cells = []
        for jdk, collector in subjects:
            flags = flags_for(jdk, collector)
            real, ours = side_by_side(jvm.java_command(jdk, jvm.scenario_flags(scenario) + flags, source),
                                      jvm.gcsim_command(jdk, flags, scenario))
            cells.append(f"{real / ours:.1f}× ({milliseconds(ours)})")
        row(scenario.stem, *cells)


def interfaces(work: Path, only: re.Pattern) -> None:
    uses: dict[str, list[str]] = {"run": [], "--events": ["--events", str(work / "events")], "explain": ["explain"],
            "view": ["view", "-o", str(work / "page.html")], "compare": ["compare", "--vary", "NewRatio=1,2,3,4,5"],
            "generate": ["generate", "--collections", "1000"]}
    header("scenario, collector", *uses, "java")
    for scenario in (RECORDED / "eden-overflow.yaml", OWN / "orders.yaml"):
        for jdk, collector in SUBJECTS:
            name = f"{scenario.stem}, {collector} {jdk}"
            if not only.search(name):
                continue
            run = jvm.gcsim_command(jdk, flags_for(jdk, collector), scenario)[1:]
            # `generate` brings a workload of its own.
            commands = [[jvm.GCSIM, *use, *(run[:-1] if key == "generate" else run)] for key, use in uses.items()]
            row(name, *(milliseconds(seconds(command)) for command in [*commands, [jvm.GCSIM, "java", str(scenario)]]))


def linked_list(length: int, heap: str) -> str:
    return (f"flags: -Xms{heap} -Xmx{heap}\nclasses:\n  Node: {{next: ref, value: long}}\nsteps:\n  - {{new: Node, as: head}}\n"
            f"  - {{repeat: {length}, steps: [{{new: Node, as: node}}, {{set: node.next, to: head}}, {{set: head, to: node}}]}}\n  - gc\n")


GROWING: dict[str, Callable[[int], str]] = {
    "steps": lambda n: ("flags: -Xms256m -Xmx256m\nsteps:\n  - {cache: recent, slots: 20000}\n"
                        f"  - {{repeat: {1000 * n}, steps: [{{new: 200, count: 10000}}, {{new: 1K, count: 300, into: recent}}]}}\n"),
    "live objects": lambda n: linked_list(500_000 * n, f"{64 * n}m"),
    "regions": lambda n: (f"flags: -Xms{n}g -Xmx{n}g -XX:G1HeapRegionSize=1m\nsteps:\n  - list: kept\n"
                          f"  - {{repeat: {4000 * n}, steps: [{{new: 100K, into: kept}}, {{new: 100K, count: 30}}]}}\n"),
    "scenario lines": lambda n: ("flags: -Xms256m -Xmx256m\nsteps:\n" +
                                 "".join(f"  - {{new: 20K, as: v{line % 500}}}\n" for line in range(5000 * n))),
}


def growth(work: Path, only: re.Pattern) -> None:
    subjects = [(8, "serial"), (8, "parallel"), (8, "cms"), (21, "g1"), (21, "zgc")]
    header("ten times the", *(collector for _, collector in subjects))
    for name, text_at in GROWING.items():
        if not only.search(name):
            continue
        cells = []
        for jdk, collector in subjects:
            commands = []
            for scale in (1, 10):
                (work / f"{scale}.yaml").write_text(text_at(scale))
                commands.append(jvm.gcsim_command(jdk, jvm.case_flags(jdk, collector), work / f"{scale}.yaml"))
            time, more_time = side_by_side(*commands)
            memory, more_memory = (peak_megabytes(command, work) for command in commands)
            cells.append(f"{more_time / time:.1f}×, {more_memory / memory:.1f}×")
        row(name, *cells)


def memory(work: Path, only: re.Pattern) -> None:
    (work / "ten-million.yaml").write_text(linked_list(10_000_000, "1g"))
    header("scenario, collector", "gcsim MB", "JVM MB", "gcsim ms", "JVM ms")
    for scenario in (RECORDED / "eden-overflow.yaml", work / "ten-million.yaml"):
        source = jvm.export(scenario, work / scenario.stem)
        jvm.compile_java(source)
        for jdk, collector in [(8, "serial"), (8, "parallel"), (8, "cms"), (21, "g1"), (21, "zgc")]:
            name = f"{scenario.stem}, {collector} {jdk}"
            if not only.search(name):
                continue
            flags = jvm.case_flags(jdk, collector)
            commands = [jvm.gcsim_command(jdk, flags, scenario), jvm.java_command(jdk, jvm.scenario_flags(scenario) + flags, source)]
            row(name, *(f"{peak_megabytes(command, work):.0f}" for command in commands),
                *(milliseconds(seconds(command)) for command in commands))


def old_regions(work: Path, _only: re.Pattern) -> None:
    """The cost of a pause is the difference between two runs that fill the old generation alike."""
    header("G1 heap", "old regions", "µs of host time for each young pause")
    for gigabytes in (1, 8, 64):
        regions = gigabytes * 400
        times = []
        for pauses in (1000, 21000):
            (work / "old.yaml").write_text(
                f"flags: -Xms{gigabytes}g -Xmx{gigabytes}g -Xmn32m -XX:G1HeapRegionSize=1m -XX:MaxTenuringThreshold=0\nsteps:\n"
                f"  - list: kept\n  - {{new: 250K, count: {4 * regions}, into: kept}}\n  - {{new: 1008, count: {pauses * 32 * 1024}}}\n")
            times.append(seconds(jvm.gcsim_command(8, ["-XX:+UseG1GC", "-verbose:gc"], work / "old.yaml")))
        row(f"{gigabytes} GB", regions, f"{(times[1] - times[0]) / 20000 * 1e6:.1f}")


def services(work: Path, only: re.Pattern) -> None:
    header("run", "s", "MB of memory")
    commands = {f"a day at 500 MB/s in 8 GB, {collector} {jdk}": jvm.gcsim_command(jdk, jvm.case_flags(jdk, collector), OWN / "day.yaml")
                for jdk, collector in [(8, "g1"), (21, "g1"), (8, "parallel"), (8, "cms"), (21, "zgc")]}
    for jdk, size in [(8, "100M"), (8, "1G"), (21, "100M")]:
        commands[f"generate --size {size}, g1 {jdk}"] = [jvm.GCSIM, "generate", "--jdk", str(jdk), "-XX:+UseG1GC", "--size", size]
    for name, command in commands.items():
        if only.search(name):
            row(name, f"{seconds(command):.1f}", f"{peak_megabytes(command, work):.0f}")


def page(work: Path, only: re.Pattern) -> None:
    """The browser's figures need what tools/test installs."""
    header("scenario, collector", "collections", "KB", "ms to write", "ms to open", "ms a step, median", "slowest")
    for scenario in (RECORDED / "eden-overflow.yaml", OWN / "many-collections.yaml"):
        for jdk, collector in SUBJECTS:
            name = f"{scenario.stem}, {collector} {jdk}"
            if not only.search(name):
                continue
            flags = jvm.case_flags(jdk, collector) + (["-Xms32m", "-Xmx32m"] if collector == "zgc" else [])
            run = jvm.gcsim_command(jdk, flags, scenario)[1:]
            events = subprocess.run([jvm.GCSIM, "--events", "-", *run], capture_output=True, text=True, check=False).stdout
            collections = len(set(re.findall(r'"type":"pause",.*?"id":(\d+)', events)))
            html = work / "page.html"
            writing = seconds([jvm.GCSIM, "view", "-o", str(html), *run])
            browser = subprocess.check_output(["node", str(Path(__file__).parent / "page.js"), str(html)], text=True)
            row(name, collections, html.stat().st_size // 1000, milliseconds(writing), *browser.split())


SUITES = {"jvm": beside_the_jvm, "interfaces": interfaces, "growth": growth, "memory": memory, "old-regions": old_regions,
          "services": services, "page": page}
