"""The commands and links that the docs show work."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

GCSIM = Path(os.environ["GCSIM"]).resolve()
PAGES = sorted([*Path().glob("*.md"), *Path("docs").rglob("*.md")])
PROGRAM = re.compile(r"^(?:gcsim|build/gcsim|tools/run) ")


def shown_commands(page):
    blocks = re.findall(r"^ *```sh\n(.*?)^ *```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    return [line.strip() for block in blocks for line in block.replace("\\\n", "").splitlines()]


class Docs(unittest.TestCase):
    def run_in_one_folder(self, source, commands):
        with tempfile.TemporaryDirectory() as folder:
            for command in commands:
                result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder, capture_output=True,
                                        stdin=subprocess.DEVNULL, text=True, errors="replace",
                                        env={**os.environ, "PATH": f"{GCSIM.parent}:{os.environ['PATH']}"})
                means_to_fail = "OutOfMemoryError" in result.stderr + result.stdout or "--break" in command
                with self.subTest(source=source, command=command):
                    self.assertIn(result.returncode, (0, 1) if means_to_fail else (0,), result.stderr)

    def test_each_gcsim_command_on_a_page_runs(self):
        commands = {page: [PROGRAM.sub("gcsim ", line) for line in shown_commands(page) if PROGRAM.match(line)]
                    for page in PAGES}
        self.assertGreater(sum(map(len, commands.values())), 10)
        for page in PAGES:
            self.run_in_one_folder(str(page), commands[page])

    def test_each_example_in_the_help_runs(self):
        def help_of(command):
            return subprocess.check_output([GCSIM, command, "--help"], text=True)

        subcommands = ["run", *re.findall(r"^  gcsim ([a-z]+) ", help_of("run").split("Options")[0], re.MULTILINE)]
        self.assertIn("explain", subcommands)
        for command in subcommands:
            examples = re.findall(r"^  (gcsim .*)", help_of(command).split("Examples:")[1], re.MULTILINE)
            self.assertTrue(examples, command)
            self.run_in_one_folder(f"{command} --help", examples)

    def test_each_script_that_a_page_runs_exists(self):
        scripts = {line.split()[0] for page in PAGES for line in shown_commands(page) if line.startswith("tools/")}
        self.assertEqual([script for script in scripts if not os.access(script, os.X_OK)], [])

    def test_each_link_leads_to_a_file(self):
        broken = [f"{page}: {target}" for page in PAGES
                  for target in re.findall(r"\]\(([^)#: ]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
                  if not (page.parent / target).exists()]
        self.assertEqual(broken, [])
