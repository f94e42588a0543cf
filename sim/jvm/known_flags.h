#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/flag.h"

namespace gcsim {

/// What an option that is not modelled would change in a real JVM.
enum class Bearing { none, gc, collector };

/// A `-XX` flag that some real JDK knows, modelled or not. The list is sim/jvm/jdk_flags.txt.
struct KnownFlag {
  std::string_view name;
  Bearing bearing = Bearing::none;
  FlagType type = FlagType::boolean;  ///< `boolean`, `intx`, `uintx`, `real` or `text`.
  std::array<std::string_view, all_jdks.size()> statuses;

  FlagStatus::Kind status(Jdk jdk) const;
  /// The version that the JDK's warning names.
  std::string_view since(Jdk jdk) const;
  bool needs_debug_build() const { return statuses[0] == "debug"; }
};

std::vector<KnownFlag> known_flags();
std::optional<KnownFlag> find_known_flag(std::string_view name);

/// An option of the `java` launcher, other than a `-XX` flag, that the model does not read.
struct LauncherOption {
  enum Form { exact, prefix, with_value };

  std::string_view name;
  Form form = exact;
  Bearing bearing = Bearing::none;
  PerJdk<bool> exists = true;
};

/// The value of a `with_value` option follows a space or "=".
const LauncherOption* find_launcher_option(std::string_view argument);

}  // namespace gcsim
