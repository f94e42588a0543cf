#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/heap/usage.h"
#include "sim/jvm/config.h"

namespace gcsim {

/// Where the JVM would have put the heap. The simulator's own addresses count from 0.
std::uint64_t heap_base(const Config& config);

/// The description of the heap that every JDK prints at exit and, on request, around each collection.
class HeapText {
 public:
  explicit HeapText(const Config& run_config) : config{run_config}, base_{heap_base(run_config)} {}

  template <class... Values>
  void line(fmt::format_string<const Values&...> format, const Values&... values) {
    add_line(format, fmt::make_format_args(values...));
  }

  /// "0x00000000fec00000"
  std::string address(Address offset) const;
  /// " def new generation   total 9216K, used 4593K [bottom, end, reserved end)". The title is padded to `width`.
  void generation(std::string_view title, int width, const Usage& usage, Address end);
  void metaspace(const MetaspaceUsage& usage);

  const std::string& text() const { return text_; }

  const Config& config;

 private:
  void add_line(fmt::string_view format, fmt::format_args values);

  std::uint64_t base_;
  std::string text_;
};

}  // namespace gcsim
