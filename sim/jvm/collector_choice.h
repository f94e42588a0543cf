#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/base/errors.h"
#include "sim/jvm/flag.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

struct Config;

/// An old option that is short for some flags.
struct Shorthand {
  std::string_view option;
  std::string_view flags;
  PerJdk<bool> exists;
};

/// What the command line needs to know about a collector.
struct CollectorChoice {
  std::string_view name;     ///< For `--collector`: "g1".
  std::string_view summary;  ///< One line, for `gcsim list`.

  /// The flag that selects it. A collector that HotSpot lacks has none. Once it is chosen, the flag is on.
  const Flag* selected_by = nullptr;
  /// A second flag that selects it too, as `UseParallelOldGC` does.
  const Flag* also_selected_by = nullptr;
  /// Another collector's flag that may stand beside `selected_by`, as `UseParNewGC` may with CMS.
  const Flag* combines_with = nullptr;

  PerJdk<bool> exists = true;
  PerJdk<bool> is_default = false;
  bool is_default_on_one_cpu = false;

  /// Its own flags, besides those above. Several collectors may list the same flag.
  FlagList flags;
  std::span<const Shorthand> shorthands;
  /// The names that `--break` accepts.
  std::span<const std::string_view> barriers;

  /// Its own ergonomics, called last. It may change the config, add warnings, and throw `JvmRefusal`.
  void (*tune)(Config&) = nullptr;
};

/// The chosen JDK lacks the chosen collector.
struct MissingCollector : UserError {
  explicit MissingCollector(const std::string& what_is_missing)
      : UserError{what_is_missing + ": see gcsim list."}, lack{what_is_missing} {}

  std::string lack;
};

using CollectorChoices = std::span<const CollectorChoice* const>;

}  // namespace gcsim
