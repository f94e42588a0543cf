"""Draws a random scenario, with its flags, JDK and collector, from a seed."""
import json
from random import Random
from typing import Callable, NamedTuple

import jvm

Step = dict | str
PAIRS = [(jdk, collector) for jdk, names in jvm.COLLECTORS_OF.items() for collector in names]
VARIABLES = "abcdef"


class Trial(NamedTuple):
    title: str
    jdk: int
    collector: str
    flags: list[str]
    steps: list[Step]

    def text(self) -> str:
        steps = "".join(f"  - {flow(step)}\n" for step in self.steps)
        classes = "classes:\n  Node: {left: ref, right: ref}\n" if "Node" in steps else ""
        return f"title: {self.title}\nflags: {' '.join(self.flags)}\n{classes}steps:\n{steps}"


class Heap(NamedTuple):
    """Rough sizes in KB, so that a program can be drawn to suit its flags."""
    total: int
    young: int

    @property
    def old(self) -> int:
        return self.total - self.young


def flow(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    return json.dumps(value) if "[" in str(value) else str(value)


def heap_flags(random: Random, megabytes: int) -> tuple[Heap, list[str]]:
    initial = megabytes if random.random() < 0.7 else max(megabytes // random.choice([2, 4, 8]), 8)
    flags, young = [f"-Xms{initial}m", f"-Xmx{megabytes}m"], megabytes // 3
    if (way := random.random()) < 0.55 and initial == megabytes or way < 0.15:
        young = max(int(initial * random.choice([0.2, 0.25, 0.33, 0.4, 0.5])), 2)
        flags.append(f"-Xmn{young}m")
    elif way > 0.85:
        ratio = random.choice([1, 3, 4])
        young = megabytes // (ratio + 1)
        flags.append(f"-XX:NewRatio={ratio}")
    return Heap(megabytes * 1024, young * 1024), flags


def tuning_flags(random: Random, collector: str) -> list[str]:
    options: list[tuple[float, str, list]] = [
        (0.5, "SurvivorRatio", [2, 3, 4, 6, 8, 8, 8]), (0.25, "MaxTenuringThreshold", [0, 1, 2, 3, 5, 10, 15]),
        (0.1, "TargetSurvivorRatio", [20, 30, 70, 90]), (0.1, "PretenureSizeThreshold", ["100k", "1m", "3m"]),
        (0.05, "MinHeapFreeRatio", [10, 20, 30]), (0.05, "MaxHeapFreeRatio", [50, 60, 90])]
    if collector != "serial":
        options.append((0.15, "ParallelGCThreads", [1, 1, 4]))
    if collector == "cms":
        options.append((0.2, "CMSInitiatingOccupancyFraction", [40, 60, 75]))
    if collector == "g1":
        options += [(0.15, "G1HeapRegionSize", ["2m", "4m"]), (0.15, "InitiatingHeapOccupancyPercent", [25, 35, 70])]
    flags = [f"-XX:{name}={random.choice(values)}" for odds, name, values in options if random.random() < odds]
    switches = ["-UseTLAB", "+DisableExplicitGC"] + {
        "parallel": ["-UseAdaptiveSizePolicy", "-ScavengeBeforeFullGC"],
        "cms": ["+UseCMSInitiatingOccupancyOnly", "+ExplicitGCInvokesConcurrent", "+CMSScavengeBeforeRemark"],
        "g1": ["+ExplicitGCInvokesConcurrent"]}.get(collector, [])
    return flags + [f"-XX:{switch}" for switch in switches if random.random() < 0.04]


def array(random: Random, low: float, high: float) -> str:
    """A size between two amounts of KB, often a round one as in a book."""
    size = max(int(low * (high / low) ** random.random()), 1)
    if random.random() < 0.5 and size >= 128:
        size = round(size / 1024) * 1024 if size >= 1024 else 1 << size.bit_length() - 1
    return f"{size // 1024}M" if size % 1024 == 0 else f"{size}K"


def kilobytes(size: str) -> int:
    return int(size[:-1]) * (1024 if size[-1] == "M" else 1)


def garbage(random: Random, heap: Heap, edens: float) -> Step:
    size = array(random, heap.young / 60, heap.young / 3)
    return {"new": size, "count": max(int(heap.young * edens / kilobytes(size)), 1)}


def variables(random: Random, heap: Heap) -> list[Step]:
    steps: list[Step] = []
    held = []
    for _ in range(random.randint(4, 14)):
        name, way = random.choice(VARIABLES), random.random()
        if way < 0.55:
            steps.append({"new": array(random, heap.young / 30, heap.young * random.choice([0.4, 0.4, 1])), "as": name})
            held.append(name)
        elif way < 0.75:
            steps.append(garbage(random, heap, random.uniform(0.2, 1.5)))
        elif way < 0.93 and held:
            steps.append({"drop": random.choice(held)})
        else:
            steps.append("gc")
    return steps


def ageing(random: Random, heap: Heap) -> list[Step]:
    keepers: list[Step] = [{"list": "kept"}, {"cache": "kept", "slots": random.randint(2, 8)}]
    keeper = random.choice(keepers)
    body = [{"new": array(random, heap.young / 200, heap.young / 8), "into": "kept"}, garbage(random, heap, random.uniform(0.4, 1))]
    return [keeper, {"repeat": random.randint(3, 12), "steps": body}]


def leak(random: Random, heap: Heap) -> list[Step]:
    body: list[Step] = [{"new": array(random, heap.total / 200, heap.total / 8), "into": "leak"}]
    if random.random() < 0.3:
        body.append(garbage(random, heap, 0.1))
    return [{"list": "leak"}, {"repeat": "forever", "steps": body}]


def swelling(random: Random, heap: Heap) -> list[Step]:
    size = array(random, heap.total / 300, heap.total / 20)
    fill = {"new": size, "count": int(heap.total * random.uniform(0.15, 0.6) / kilobytes(size)), "into": "data"}
    after = random.choice(["gc", "gc", garbage(random, heap, 1)])
    return [{"list": "data"}, fill, *["gc"] * random.randint(0, 1), {"clear": "data"}, {"repeat": random.randint(1, 5), "steps": [after]}]


def references(random: Random, heap: Heap) -> list[Step]:
    steps = []
    for name in VARIABLES[: random.randint(1, 4)]:
        steps += [{"new": array(random, heap.young / 30, heap.young / 2), "as": "x"}, {random.choice(["soft", "weak"]): "x", "as": name}]
    ends = ["gc", garbage(random, heap, 1.5), {"new": array(random, heap.old / 2, heap.old), "as": "large"}]
    return [*steps, {"drop": "x"}, *random.sample(ends, random.randint(1, 3))]


def linked(random: Random, heap: Heap) -> list[Step]:
    steps: list[Step] = [{"new": "Node", "as": "a"}, {"new": "Node", "as": "b"}, {"set": "a.left", "to": "b"}, {"set": "b.left", "to": "a"}]
    for _ in range(random.randint(3, 8)):
        payload: Step = {"new": array(random, heap.young / 40, heap.young / 3), "as": random.choice(["a.right", "b.right"])}
        steps.append(random.choice([payload, payload, "gc", garbage(random, heap, 1)]))
    return [*steps, {"drop": random.choice(["a", ["a", "b"]])}, garbage(random, heap, 1.2), "gc"]


def service(random: Random, heap: Heap) -> list[Step]:
    kept, passes = random.choice([300, 600, 1000, 2500, 8000]), random.randint(100, 250)
    slots = int(heap.old * random.uniform(0.1, 0.6) * 1024 / kept)
    small = random.choice([100, 200, 400, 1000])
    body = [{"new": small, "count": random.randint(500, 2500) * 1024 // small},
            {"new": random.choice([kept, f"{kept // 2}..{kept * 3 // 2}"]), "count": random.randint(100, 600) * 1024 // kept, "into": "kept"}]
    if random.random() < 0.25:
        body.append({"new": array(random, 100, 1500)})
    return [{"cache": "kept", "slots": slots, "evict": random.choice(["oldest", "random"])},
            {"repeat": passes, "steps": [*body, {"sleep": f"{random.randint(1, 4)}ms"}]}]


def trees(random: Random, heap: Heap) -> list[Step]:
    body = [{"tree": "Node", "depth": random.randint(12, 15), "as": "brief"}, {"sleep": "1ms"}]
    return [{"tree": "Node", "depth": random.randint(15, 17), "as": "lasting"}, {"repeat": random.randint(100, 250), "steps": body}]


def slow_leak(random: Random, heap: Heap) -> list[Step]:
    size = random.choice([200, 500, 1000, 4000])
    count = heap.total * 1024 // size // random.randint(60, 120)
    body = [{"new": size, "count": count, "into": "leak"}, {"new": size, "count": count * random.randint(1, 4)}, {"sleep": "1ms"}]
    return [{"list": "leak"}, {"repeat": "forever", "steps": body}]


def class_loading(random: Random, heap: Heap) -> list[Step]:
    load = {"load-classes": random.choice([50, 100, 150]), "size": random.choice(["4K", "8K", "16K"])}
    body = [load | random.choice([{"into": "loaders"}, {"as": "loader"}]), {"new": "1K", "count": random.randint(500, 2500)}, {"sleep": "4ms"}]
    return [{"list": "loaders"}, {"repeat": random.randint(25, 50), "steps": body}]


Program = Callable[[Random, Heap], list[Step]]
SHORT: list[Program] = [variables, variables, variables, ageing, ageing, leak, swelling, references, linked]
LONG: list[Program] = [service, service, service, service, trees, slow_leak, class_loading]


def draw(seed: int, is_long: bool) -> Trial:
    random = Random(seed)
    jdk, collector = PAIRS[seed % len(PAIRS)]
    program = random.choice(LONG if is_long else SHORT)
    sizes = [24, 32, 48] if program is slow_leak else [64, 96, 128, 160, 256] if is_long else [12, 16, 20, 24, 30, 40, 50, 64, 100, 128]
    megabytes = random.choice(sizes)
    if collector == "zgc":
        megabytes = max(megabytes, 128)
        heap, flags = Heap(megabytes * 1024, megabytes * 256), [f"-Xms{megabytes}m", f"-Xmx{megabytes}m"]
    else:
        heap, flags = heap_flags(random, megabytes)
        flags += tuning_flags(random, collector)
    if jdk == 8 and random.random() < 0.5:
        flags.append("-XX:+PrintTenuringDistribution")
    if jdk < 17 and collector == "parallel" and random.random() < 0.25:
        flags.append("-XX:-UseParallelOldGC")
    return Trial(program.__name__.replace("_", " ").capitalize(), jdk, collector, flags, program(random, heap))
