"""What `cmake --install` and CPack give works by itself, and other projects can build on it."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

GCSIM = Path(os.environ["GCSIM"]).resolve()
BUILD = GCSIM.parent
CHECKOUT = Path.cwd()


class Install(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def output_of(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def check_installation(self, prefix):
        program = prefix / "bin/gcsim"
        # With no path into the checkout, it cannot depend on the checkout.
        self.assertFalse(os.fsencode(CHECKOUT) in program.read_bytes())
        self.assertEqual(self.output_of(program, "testgc"), self.output_of(GCSIM, "testgc"))
        self.output_of(program, "view", "eden-overflow", "-o", "lesson.html")
        self.assertIn("<script", (self.folder / "lesson.html").read_text(encoding="utf-8"))
        for file in ("bash-completion/completions/gcsim", "gcsim/scenario.schema.json", "doc/gcsim/LICENSE"):
            self.assertTrue((prefix / "share" / file).is_file(), file)

    def check_example(self, *options):
        self.output_of("cmake", "-S", CHECKOUT / "tests/install/example", "-B", "example", "-G", "Ninja", *options)
        self.output_of("cmake", "--build", "example")
        mysim = self.folder / "example/mysim"
        run = ["--collector", "sliding", "-Xmx20m", "testgc"]
        log = self.output_of(mysim, "-XX:+UnlockDiagnosticVMOptions", "-XX:+VerifyAfterGC", *run)
        self.assertIn("Allocation Failure", log)
        self.assertIn(self.output_of(self.folder / "example/capture"), self.output_of(mysim, *run))
        self.assertIn("it is time to slide", self.output_of(mysim, "explain", *run))
        self.assertIn("sliding", self.output_of(mysim, "compare", "--collectors", "serial,sliding", "testgc"))
        self.assertIn("sliding", self.output_of(mysim, "list", "collectors"))
        self.output_of(mysim, "view", "--collector", "sliding", "eden-overflow", "-o", "lesson.html")
        return mysim

    def test_the_installed_program_runs_and_find_package_finds_the_library(self):
        self.output_of("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.check_installation(prefix)
        self.assertEqual([str(file) for file in prefix.rglob("*.cmake") if str(CHECKOUT) in file.read_text()], [])
        self.check_example(f"-DCMAKE_PREFIX_PATH={prefix}")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's packaging tools")
    @unittest.skipIf("CONDA_PREFIX" in os.environ, "conda's libraries are in no Debian package")
    def test_the_debian_package_runs(self):
        self.output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        (package,) = self.folder.glob("gcsim_*.deb")
        self.assertIn("libc6", self.output_of("dpkg-deb", "--field", package, "Depends"))
        self.output_of("dpkg-deb", "--extract", package, "root")
        self.check_installation(self.folder / "root/usr")

    @unittest.skipUnless(os.environ.get("GCSIM_SLOW_TESTS"), "builds the library again; tools/test --all runs it")
    def test_fetch_content_builds_the_last_commit(self):
        commit = self.output_of("git", "-C", CHECKOUT, "rev-parse", "HEAD").strip()
        mysim = self.check_example(f"-DGCSIM_URL={CHECKOUT.as_uri()}", f"-DGCSIM_TAG={commit}")
        # It has no build type, so this is the default compiler without optimisation.
        self.output_of(CHECKOUT / "tests/project/same-bytes", GCSIM, mysim.with_name("_deps") / "gcsim-build/gcsim")
