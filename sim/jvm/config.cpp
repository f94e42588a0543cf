#include "sim/jvm/config.h"

#include <fmt/core.h>

#include <utility>

namespace gcsim {

JvmRefusal::JvmRefusal(std::string stdout_text, std::string stderr_text, std::string advice)
    : std::runtime_error{stdout_text + stderr_text + advice},
      out{std::move(stdout_text)},
      err{std::move(stderr_text)},
      hint{std::move(advice)} {}

JvmRefusal JvmRefusal::of_arguments(std::string_view reason, std::string hint) {
  // From JDK 11 on, a suggestion ends in a space and runs into the launcher's line.
  const bool ends_line = !reason.empty() && !reason.ends_with(' ');
  return {"",
          fmt::format("{}{}Error: Could not create the Java Virtual Machine.\n"
                      "Error: A fatal exception has occurred. Program will exit.\n",
                      reason, ends_line ? "\n" : ""),
          std::move(hint)};
}

JvmRefusal JvmRefusal::at_initialization(std::string_view reason, std::string hint) {
  return {fmt::format("Error occurred during initialization of VM\n{}\n", reason), "", std::move(hint)};
}

}  // namespace gcsim
