// Any text starts a JVM or is refused with a message. The first byte chooses the JDK. A line break parts the command
// line's flags from the scenario's.
#include <string>

#include "collectors/registry.h"
#include "sim/base/errors.h"
#include "sim/command/run.h"
#include "sim/scenario/scenario.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace gcsim;
  if (size == 0) return 0;
  const Jdk jdk = all_jdks[static_cast<unsigned char>(bytes[0]) % all_jdks.size()];
  const std::string text{bytes + 1, size - 1};
  const std::size_t line_end = text.find('\n');
  Scenario scenario;
  if (line_end != std::string::npos) scenario.flags = text.substr(line_end + 1);
  try {
    flag_printout(set_up({.jdk = jdk, .flags = {text.substr(0, line_end)}}, scenario, builtin_collectors()));
  } catch (const UserError&) {
  } catch (const JvmRefusal&) {
  }
  return 0;
}
