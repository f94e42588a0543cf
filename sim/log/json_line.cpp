#include "sim/log/json_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace gcsim {

void JsonLine::begin(std::string_view type) {
  line_ = "{";
  closers_ = "}";
  text("type", type);
}

std::string_view JsonLine::finish() { return line_ += "}\n"; }

void JsonLine::integer(std::string_view name, std::int64_t value) {
  key(name);
  const fmt::format_int digits{value};
  line_.append(digits.data(), digits.size());
}

void JsonLine::boolean(std::string_view name, bool value) {
  key(name);
  line_ += value ? "true" : "false";
}

void JsonLine::nothing(std::string_view name) {
  key(name);
  line_ += "null";
}

void JsonLine::number(std::string_view name, double value) {
  constexpr double largest_exact = 0x1p53;
  if (!std::isfinite(value)) return nothing(name);
  if (std::abs(value) < largest_exact && value == std::trunc(value))
    return integer(name, static_cast<std::int64_t>(value));
  key(name);
  line_ += fmt::to_string(value);
}

void JsonLine::text(std::string_view name, std::string_view value) {
  key(name);
  quote(value);
}

void JsonLine::begin_list(std::string_view name) {
  key(name);
  line_ += '[';
  closers_ += ']';
}

void JsonLine::begin_group(std::string_view name) {
  key(name);
  line_ += '{';
  closers_ += '}';
}

void JsonLine::end() {
  line_ += closers_.back();
  closers_.pop_back();
}

// Names are the program's own, and need no escapes.
void JsonLine::key(std::string_view name) {
  if (line_.back() != '{' && line_.back() != '[') line_ += ',';
  if (closers_.back() == ']') return;
  line_ += '"';
  line_.append(name).append("\":", 2);
}

void JsonLine::quote(std::string_view value) {
  if (std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
    line_ += '"';
    line_.append(value) += '"';
  } else {
    line_ += nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

}  // namespace gcsim
