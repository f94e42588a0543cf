#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/scenario.h"

namespace gcsim {

/// Text for the inside of a string literal or for a line comment, in ASCII, so that javac's encoding does not matter.
std::string java_escaped(std::string_view text);

/// A scenario's names in Java. One that Java would not take, or would take for something else, is numbered instead.
class JavaNames {
 public:
  explicit JavaNames(const Scenario& scenario);

  const std::string& variable(step::VariableIndex index) const { return variables_[index]; }
  std::string type(std::uint32_t class_index) const;
  static std::string field(std::string_view name);

 private:
  const Scenario& scenario_;
  std::vector<std::string> variables_;
};

}  // namespace gcsim
