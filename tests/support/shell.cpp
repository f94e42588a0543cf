#include "tests/support/shell.h"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "sim/base/errors.h"

namespace gcsim::testing {

namespace fs = std::filesystem;

Shell::Shell() : root_{(fs::temp_directory_path() / "gcsim-test-XXXXXX").string()} {
  const char* program = std::getenv("GCSIM");
  ensure(program != nullptr, "Set GCSIM to the built program, or run the tests with ctest.");
  ensure(mkdtemp(root_.data()) != nullptr, "Cannot make {}", root_);
  fs::create_directory(root_ + "/work");
  fs::create_symlink(fs::absolute(program), root_ + "/gcsim");
}

Shell::~Shell() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Shell::Result Shell::run(std::string_view command) const {
  write("../command", command);
  const std::string line = fmt::format(
      "cd '{0}/work' && PATH='{0}':\"$PATH\" bash -o pipefail ../command </dev/null >../out 2>../err", root_);
  const int status = std::system(line.c_str());
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), read("../out"), read("../err")};
}

std::string Shell::path(std::string_view name) const { return fmt::format("{}/work/{}", root_, name); }

std::string Shell::read(std::string_view name) const {
  std::ifstream file{path(name), std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

void Shell::write(std::string_view name, std::string_view text) const {
  std::ofstream{path(name), std::ios::binary} << text;
}

}  // namespace gcsim::testing
