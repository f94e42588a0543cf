"""Past each limit in docs/limits.md, gcsim refuses at once, with little memory."""

import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

CLASSES = "classes: {Link: {next: ref}, Node: {left: ref, right: ref}}\n"


def cap_resources():
    resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (1, 1))


def run(words, scenario, cap=cap_resources):
    return subprocess.run([os.environ["GCSIM"], *words.split(), "-"], input=scenario, text=True, preexec_fn=cap,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def steps(text):
    return f"{CLASSES}steps: [{text}]"


class Limits(unittest.TestCase):
    def test_each_limit_is_refused_by_name(self):
        doubling = "steps:\n- &a0 {scope: [gc]}\n" + "".join(f"- &a{i + 1} {{scope: [*a{i}, *a{i}]}}\n" for i in range(60))
        too_many_objects = "over 200 million objects"
        for words, scenario, message in [
            ("", "steps:\n" + "- gc\n" * 2_000_000, "limited to 8 MB"),
            ("", "steps: " + "[" * 1_000_000, "limited to 200 levels"),
            ("", "steps:\n" + "- " * 1_000_000 + "gc", "limited to 200 levels"),
            ("", doubling, "2 MB"),
            ("", "flags: " + "-Da=b " * 501 + "\nsteps: [gc]", "more than 500 flags"),
            ("", "flags: " + "-Da=b " * 500_000 + "\nsteps: [gc]", "limited to 256 KB"),
            ("", steps("{threads: 4097, steps: [gc]}"), "4096"),
            ("", steps("{repeat: forever, steps: [{threads: 4000, steps: [{sleep: 1h}]}]}"), "At most 4096 threads"),
            ("", steps("{new: 2G}"), "2G"),
            ("", steps("{repeat: 2000T, steps: [gc]}"), "limit of 1024T"),
            ("", steps("{sleep: 4000d}"), "limit of ten years"),
            ("", steps("{repeat: forever, steps: [{sleep: 3000d}]}"), "100 years"),
            ("", steps("{rate: 2T/s, for: 1s}"), "at most 1T/s"),
            ("-Xmx100g", steps("{list: all}, {new: Link, count: 300M, into: all}"), too_many_objects),
            ("-Xmx100g", steps("{tree: Link, depth: 300M, as: chain}"), too_many_objects),
            ("-Xmx100g", steps("{tree: Node, depth: 30, as: top}, {drop: top.left}"), too_many_objects),
            ("-Xmx100g", steps("{list: all}, {repeat: forever, steps: [{new: 8..80, into: all}]}"), too_many_objects),
            ("-Xmx100g", steps("{new: Link, as: a}, {repeat: 300M, steps: [{new: Link, as: b}, {set: b.next, to: a}, {set: a, to: b}]}"),
             too_many_objects),
            ("-Xmx2t", steps("gc"), "limit of 1t"),
            ("-XX:MaxRAM=100t -XX:-UseCompressedOops", steps("gc"), "limit of 1t"),
            ("-XX:ParallelGCThreads=1025", steps("gc"), "limit of 1024"),
            ("-XX:ActiveProcessorCount=1025", steps("gc"), "limit of 1024"),
            ("-Xmx64m -Xmn8m --startup-used 20M", steps("gc"), "more than eden"),
            ("--collector semispace --startup-used 1T", steps("gc"), "more than the whole heap"),
            ("compare" + "".join(f" --vary {flag}=1,2,3,4,5,6" for flag in
                                 ("NewRatio", "SurvivorRatio", "GCTimeRatio", "ConcGCThreads")), steps("gc"), "1000 variants"),
        ]:
            with self.subTest(words=words, scenario=scenario[:200]):
                result = run(words, scenario)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.returncode, 2)

    def test_an_endless_chain_that_is_cut_is_not_refused(self):
        loop = "{drop: a.next}, {new: Link, as: b}, {set: b.next, to: a}, {set: a, to: b}, {chance: 0.001, then: [{drop: b.next.next.next}]}"
        self.assertIn("is null here", run("-Xmx100g", steps(f"{{new: Link, as: a}}, {{repeat: 300M, steps: [{loop}]}}")).stderr)

    def test_a_host_without_enough_memory_gets_a_message(self):
        result = run("-Xmx100g", steps('{new: "Object[2000M]", as: table}'))
        self.assertIn("too little memory", result.stderr)
        self.assertEqual(result.returncode, 2)

    def test_a_huge_start_up_use_costs_the_host_little(self):
        self.assertEqual(run("--collector mark-compact -Xmx1t --startup-used 1000G", steps("gc")).returncode, 0)

    def test_a_long_sleep_costs_the_host_nothing(self):
        for collector in ("serial", "parallel", "cms", "g1"):
            self.assertEqual(run(f"--collector {collector}", steps("{sleep: 3650d}")).returncode, 0)

    def test_a_jvm_that_cannot_start_leaves_earlier_files_alone(self):
        with tempfile.TemporaryDirectory() as folder:
            log, events = Path(folder, "gc.log"), Path(folder, "events")
            for flags in ("-Xmx64m -Xmn8m --startup-used 20M", "-Xmx8m --startup-live 20M"):
                log.write_text("earlier")
                events.write_text("earlier")
                self.assertNotEqual(run(f"{flags} -Xloggc:{log} --events {events}", steps("gc")).returncode, 0)
                self.assertEqual((log.read_text(), events.read_text()), ("earlier", "earlier"))

    def test_no_loop_defeats_until(self):
        for step in ["{drop: a}", "{sleep: 0ms}", "{new: 1, count: 0}", "{say: x}", "{print: x}", "{critical: 0ms}", "gc",
                     "{try: [{new: 2147483647}]}", "{threads: 1, steps: [{drop: a}]}, join"]:
            with self.subTest(step=step):
                result = run("--until 100ms -XX:+DisableExplicitGC",
                             steps(f"{{new: 1, as: a}}, {{repeat: forever, steps: [{step}]}}"),
                             lambda: resource.setrlimit(resource.RLIMIT_CPU, (20, 20)))
                self.assertEqual(result.returncode, 0, result.stderr)
