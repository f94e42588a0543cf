#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/jvm/flag_syntax.h"
#include "sim/jvm/flag_table.h"

/// What to tell someone whose flag was refused. An empty string means that there is nothing to add.
namespace gcsim {

/// The JVM's own "Did you mean" line, for the flags that this JDK has.
std::string jvm_suggestion(std::string_view name, Jdk jdk);

/// For a `-XX` flag that this JDK lacks: the JDKs that have it and its successor, or else the nearest right flag.
std::string hint_for_unknown(const XxOption& option, const FlagTable& table, Jdk jdk);

/// For a flag that draws a warning.
std::string hint_for_retired(std::string_view name, const FlagTable& table);

/// For a known flag with the wrong sign or value.
std::string hint_for_malformed(const XxOption& option, FlagType type);

/// For `-Xmx20MB` and the like, where `option` is "-Xmx".
std::string hint_for_size(std::string_view option, std::string_view value);

/// For an argument that is no option at all, such as `-xmx20m` or `-XX+UseG1GC`.
std::string hint_for_option(std::string_view argument, const FlagTable& table, Jdk jdk);

}  // namespace gcsim
