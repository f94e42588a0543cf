"""Which folder may include which. docs/architecture.md shows the same table."""

import re
import unittest
from pathlib import Path

USES = {
    "sim/base": [],
    "sim/heap": ["sim/base"],
    "sim/time": ["sim/base"],
    "sim/jvm": ["sim/base"],
    "sim/events": ["sim/heap", "sim/time"],
    "sim/scenario": ["sim/heap"],
    "sim/run": ["sim/events", "sim/jvm", "sim/scenario"],
    "sim/log": ["sim/events", "sim/jvm"],
    "sim/command": ["sim/run", "sim/log"],
}
APPLICATIONS = {"sim/explain", "sim/compare", "sim/generate", "sim/view"}
COLLECTOR_NAMES = re.compile(
    r"(?<![A-Za-z])(G1|CMS|ZGC|ParNew|DefNew|PSYoungGen)|Use(Serial|Parallel\w*|ConcMarkSweep|G1|Z|ParNew)GC"
    r'|\b(g1|cms|zgc|parnew)(\b|_)|"(serial|parallel|semispace|mark-sweep|mark-compact|reference-counting)"')


def usable_from(folder):
    """A folder may also use whatever the folders that it uses may."""
    if folder in APPLICATIONS:
        return APPLICATIONS | usable_from("sim/command")
    if folder.startswith("collectors"):
        return {folder, "collectors/shared"} | usable_from("sim/explain")
    return {folder}.union(*map(usable_from, USES[folder]))


def sources(*roots):
    found = [path for root in roots for path in Path(root).rglob("*") if path.suffix in (".h", ".cpp")]
    assert found, "Run this from the root of the checkout."
    return found


def folder_of(path):
    return "/".join(Path(path).parent.parts[:2])


def code_of(path):
    return re.sub(r"(^|\s)//.*", "", path.read_text(encoding="utf-8"))


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_it_may_use(self):
        faults = [f"{path} includes {header}"
                  for path in sources("sim", "collectors")
                  for header in re.findall(r'#include "(.*)"', code_of(path))
                  if folder_of(header) not in usable_from(folder_of(path))]
        self.assertEqual(faults, [])

    def test_sim_knows_no_collector_by_name(self):
        faults = [f"{path}: {line.strip()}"
                  for path in sources("sim") for line in code_of(path).splitlines() if COLLECTOR_NAMES.search(line)]
        self.assertEqual(faults, [])

    def test_no_header_brings_in_a_library_that_only_the_build_needs(self):
        faults = [str(path) for path in sources("sim", "collectors")
                  if path.suffix == ".h" and re.search(r"#include <(boost|nlohmann|yaml-cpp|zlib)", code_of(path))]
        self.assertEqual(faults, [])
