#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/jvm/flag.h"

namespace gcsim {

/// The parts of `-XX:+Name` or `-XX:Name=value`.
struct XxOption {
  char sign = 0;  ///< '+', '-' or none.
  std::string_view name;
  std::optional<std::string_view> value;
  std::string_view unsigned_text;  ///< All after the sign, as the JVM's messages quote it.
};

std::optional<XxOption> split_xx_option(std::string_view argument);

/// Digits with an optional k, m, g or t, as the JDK reads them.
std::optional<Bytes> parse_jvm_size(std::string_view text, Jdk jdk);

/// Nothing if the JDK would call the text improperly specified for a flag of this type.
std::optional<FlagValue> parse_flag_value(std::string_view text, FlagType type, Jdk jdk);

/// As `PrintFlagsFinal` shows it.
std::string value_text(FlagType type, FlagValue value);
std::string_view type_name(FlagType type, Jdk jdk);

/// `-XX:+Name` or `-XX:Name=value`.
std::string flag_text(std::string_view name, FlagType type, FlagValue value);

/// The largest unit that divides the size: "20m".
std::string size_text(Bytes size);

bool less(FlagType type, FlagValue a, FlagValue b);

}  // namespace gcsim
