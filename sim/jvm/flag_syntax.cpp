#include "sim/jvm/flag_syntax.h"

#include <fmt/core.h>

#include <charconv>

#include "sim/jvm/dialect.h"

namespace gcsim {
namespace {

bool is_signed(FlagType type) { return type == FlagType::intx || type == FlagType::int32; }

std::uint64_t largest(FlagType type, Jdk jdk) {
  const bool has_32_bit_types = dialects[jdk].checks_every_range;
  if (type == FlagType::uint32 && has_32_bit_types) return UINT32_MAX;
  if (type == FlagType::int32 && has_32_bit_types) return INT32_MAX;
  return is_signed(type) ? INT64_MAX : UINT64_MAX;
}

std::optional<FlagValue> parse_real(std::string_view text, Jdk jdk) {
  const bool has_point = text.find('.') != std::string_view::npos;
  if (!has_point && !dialects[jdk].checks_every_range) return {};
  if (text.find_first_not_of("0123456789.-") != std::string_view::npos) return {};
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return value;
}

}  // namespace

std::optional<XxOption> split_xx_option(std::string_view argument) {
  if (!argument.starts_with("-XX:")) return {};
  argument.remove_prefix(4);
  XxOption option;
  if (argument.starts_with('+') || argument.starts_with('-')) {
    option.sign = argument[0];
    argument.remove_prefix(1);
  }
  const std::size_t equals = argument.find('=');
  option.unsigned_text = argument;
  option.name = argument.substr(0, equals);
  if (equals != std::string_view::npos) option.value = argument.substr(equals + 1);
  return option;
}

std::optional<Bytes> parse_jvm_size(std::string_view text, Jdk jdk) {
  const bool hexadecimal = dialects[jdk].checks_every_range && (text.starts_with("0x") || text.starts_with("0X"));
  if (hexadecimal) text.remove_prefix(2);
  Bytes number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, hexadecimal ? 16 : 10);
  if (error != std::errc{}) return {};
  const std::string_view unit = text.substr(end - text.data());
  if (unit.empty()) return number;
  const std::size_t index = std::string_view{"kKmMgGtT"}.find(unit[0]);
  if (unit.size() > 1 || index == std::string_view::npos) return {};
  const std::size_t shift = 10 * (index / 2 + 1);
  if (number > UINT64_MAX >> shift) return {};
  return number << shift;
}

std::optional<FlagValue> parse_flag_value(std::string_view text, FlagType type, Jdk jdk) {
  if (type == FlagType::text) return FlagValue{};
  if (type == FlagType::real) return parse_real(text, jdk);
  const bool negative = is_signed(type) && text.starts_with('-');
  const std::optional<Bytes> number = parse_jvm_size(text.substr(negative), jdk);
  if (!number || *number > largest(type, jdk)) return {};
  return negative ? FlagValue{-static_cast<std::int64_t>(*number)} : FlagValue{*number};
}

std::string value_text(FlagType type, FlagValue value) {
  if (type == FlagType::boolean) return value.bits ? "true" : "false";
  if (type == FlagType::real) return fmt::format("{:f}", value.real);
  if (type == FlagType::text) return "";
  return is_signed(type) ? std::to_string(static_cast<std::int64_t>(value.bits)) : std::to_string(value.bits);
}

std::string_view type_name(FlagType type, Jdk jdk) {
  const bool has_more_types = dialects[jdk].checks_every_range;
  switch (type) {
    case FlagType::boolean: return "bool";
    case FlagType::uintx: return "uintx";
    case FlagType::size: return has_more_types ? "size_t" : "uintx";
    case FlagType::uint32: return has_more_types ? "uint" : "uintx";
    case FlagType::uint64: return "uint64_t";
    case FlagType::intx: return "intx";
    case FlagType::int32: return has_more_types ? "int" : "intx";
    case FlagType::real: return "double";
    case FlagType::text: return "ccstr";
  }
  return {};
}

std::string flag_text(std::string_view name, FlagType type, FlagValue value) {
  if (type == FlagType::boolean) return fmt::format("-XX:{}{}", value.bits ? '+' : '-', name);
  return fmt::format("-XX:{}={}", name, value_text(type, value));
}

std::string size_text(Bytes size) {
  std::string_view unit;
  for (const std::string_view larger : {"k", "m", "g", "t"}) {
    if (size == 0 || size % KB != 0) break;
    size /= KB;
    unit = larger;
  }
  return fmt::format("{}{}", size, unit);
}

bool less(FlagType type, FlagValue a, FlagValue b) {
  if (type == FlagType::real) return a.real < b.real;
  return is_signed(type) ? static_cast<std::int64_t>(a.bits) < static_cast<std::int64_t>(b.bits) : a.bits < b.bits;
}

}  // namespace gcsim
