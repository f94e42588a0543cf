#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/events/events.h"

namespace gcsim {

/// Builds one line of JSON at a time, straight into text. A tree of values would cost more than the simulation.
class JsonLine final : public Fields {
 public:
  /// Starts again, with `{"type":"…"`.
  void begin(std::string_view type);
  std::string_view finish();

  void integer(std::string_view name, std::int64_t value);
  void count(std::string_view name, std::uint64_t value) { integer(name, static_cast<std::int64_t>(value)); }
  void boolean(std::string_view name, bool value);
  void nothing(std::string_view name);

  void number(std::string_view name, double value) override;
  void text(std::string_view name, std::string_view value) override;
  void begin_list(std::string_view name) override;
  void begin_group(std::string_view name) override;
  void end() override;

 private:
  void key(std::string_view name);
  void quote(std::string_view value);

  std::string line_;
  std::string closers_;
};

}  // namespace gcsim
