#include "sim/log/json_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace gcsim {
namespace {

char* put_quoted(char* out, std::string_view text) {
  *out++ = '"';
  out = std::copy(text.begin(), text.end(), out);
  *out++ = '"';
  return out;
}

}  // namespace

inline char* JsonLine::room_for(std::size_t size) {
  if (size_ + size > buffer_.size()) [[unlikely]] {
    buffer_.resize(2 * (size_ + size));
  }
  return buffer_.data() + size_;
}

// Names are the program's own, and need no escapes.
inline char* JsonLine::key(std::string_view name, std::size_t value_size) {
  char* out = room_for(name.size() + value_size + std::string_view{R"(,"":)"}.size());
  if (out[-1] != '{' && out[-1] != '[') *out++ = ',';
  if (closers_.back() == ']') return out;
  out = put_quoted(out, name);
  *out++ = ':';
  return out;
}

void JsonLine::add(std::string_view name, std::string_view json) {
  advance_to(std::copy(json.begin(), json.end(), key(name, json.size())));
}

void JsonLine::begin(std::string_view type) {
  size_ = 0;
  *room_for(1) = '{';
  size_ = 1;
  closers_.assign(1, '}');
  text("type", type);
}

std::string_view JsonLine::finish() {
  end();
  *room_for(1) = '\n';
  return {buffer_.data(), ++size_};
}

void JsonLine::integer(std::string_view name, std::int64_t value) {
  constexpr std::size_t most_digits = 20;
  char* out = key(name, most_digits);
  advance_to(std::to_chars(out, out + most_digits, value).ptr);
}

void JsonLine::boolean(std::string_view name, bool value) { add(name, value ? "true" : "false"); }

void JsonLine::nothing(std::string_view name) { add(name, "null"); }

void JsonLine::number(std::string_view name, double value) {
  constexpr double largest_exact = 0x1p53;
  if (!std::isfinite(value)) return nothing(name);
  if (std::abs(value) < largest_exact && value == std::trunc(value))
    return integer(name, static_cast<std::int64_t>(value));
  add(name, fmt::to_string(value));
}

void JsonLine::text(std::string_view name, std::string_view value) {
  const bool is_plain =
      std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  if (is_plain) return advance_to(put_quoted(key(name, value.size() + 2), value));
  add(name, nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void JsonLine::begin_list(std::string_view name) {
  add(name, "[");
  closers_ += ']';
}

void JsonLine::begin_group(std::string_view name) {
  add(name, "{");
  closers_ += '}';
}

void JsonLine::end() {
  *room_for(1) = closers_.back();
  ++size_;
  closers_.pop_back();
}

}  // namespace gcsim
