#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace gcsim {

/// Something that the user can mend: a faulty scenario, option or file. The message gives the cause and a fix, and
/// the program exits with 2.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// States an invariant of the simulator. The message should show the values that broke it.
template <class... Values>
void ensure(bool holds, fmt::format_string<const Values&...> message, const Values&... values) {
  if (!holds) [[unlikely]] {
    throw std::logic_error{fmt::format(message, values...)};
  }
}

}  // namespace gcsim
