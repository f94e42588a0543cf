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
  /// Where the next `size` bytes go.
  char* room_for(std::size_t size);
  /// Returns where the value goes, with room for `value_size` bytes.
  char* key(std::string_view name, std::size_t value_size);
  void add(std::string_view name, std::string_view json);
  void advance_to(const char* end) { size_ = static_cast<std::size_t>(end - buffer_.data()); }

  std::string buffer_;
  std::size_t size_ = 0;
  std::string closers_;
};

}  // namespace gcsim
