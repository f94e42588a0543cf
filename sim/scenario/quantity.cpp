#include "sim/scenario/quantity.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>

#include "sim/base/characters.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/scenario/limits.h"

namespace gcsim {
namespace {

struct Unit {
  std::initializer_list<std::string_view> names;
  double factor;
};

/// Reads numbers and their units from left to right.
class Cursor {
 public:
  Cursor(std::string_view text, std::string_view expected)
      : typed_{text}, expected_{expected}, text_{lower_case(text)} {
    // Java sources write 10_000 and name a megabyte _1MB.
    std::erase(text_, '_');
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw UserError{fmt::format("'{:.60}' {}. Write {}.", typed_, cause, expected_)};
  }

  bool at_end() { return next() == '\0'; }
  void finish() {
    if (!at_end()) fail("is not understood");
  }

  bool take(std::string_view symbol) {
    next();
    if (text_.compare(at_, symbol.size(), symbol) != 0) return false;
    at_ += symbol.size();
    return true;
  }

  double number() {
    if (next() == '-') fail("is negative");
    const std::size_t start = at_;
    double value = 0;
    double divisor = 1;
    digits(value);
    while (at_ - start > 0 && text_[start] != '0' && at_thousands()) {
      ++at_;
      digits(value);
    }
    had_point_ = text_[at_] == '.';
    if (had_point_) {
      ++at_;
      for (std::size_t count = digits(value); count > 0; --count) divisor *= 10;
    }
    if (at_ == start + (had_point_ ? 1 : 0) || !std::isfinite(value)) fail("is not understood");
    return value / divisor;
  }

  bool had_point() const { return had_point_; }

  /// 0 if no unit follows.
  double unit(std::initializer_list<Unit> units) {
    next();
    const std::size_t start = at_;
    while ((text_[at_] >= 'a' && text_[at_] <= 'z') || (text_[at_] & 0x80) != 0) ++at_;
    const std::string name = text_.substr(start, at_ - start);
    if (name.empty()) return 0;
    for (const Unit& candidate : units) {
      if (std::ranges::find(candidate.names, name) != candidate.names.end()) return candidate.factor;
    }
    fail(fmt::format("has the unknown unit '{:.20}'", name));
  }

 private:
  char next() {
    while (text_[at_] == ' ' || text_[at_] == '\t') ++at_;
    return text_[at_];
  }

  std::size_t digits(double& value) {
    const std::size_t start = at_;
    while (is_digit(text_[at_])) value = value * 10 + (text_[at_++] - '0');
    return at_ - start;
  }

  /// At ",000", and not at the decimal comma of "1,5".
  bool at_thousands() const {
    return text_[at_] == ',' && std::min(text_.find_first_not_of("0123456789", at_ + 1), text_.size()) == at_ + 4;
  }

  std::string_view typed_;
  std::string_view expected_;
  std::string text_;
  std::size_t at_ = 0;
  bool had_point_ = false;
};

double sum(Cursor& cursor, int depth);

double factor(Cursor& cursor, int depth) {
  constexpr int deepest = 50;
  if (cursor.take("(")) {
    if (depth == deepest) cursor.fail("has too many parentheses");
    const double value = sum(cursor, depth + 1);
    if (!cursor.take(")")) cursor.fail("lacks a ')'");
    return value;
  }
  const double value = cursor.number();
  const double unit = cursor.unit({{{"b", "byte", "bytes", "l"}, 1},
                                   {{"k", "kb", "kib"}, KB},
                                   {{"m", "mb", "mib"}, MB},
                                   {{"g", "gb", "gib"}, GB},
                                   {{"t", "tb", "tib"}, 1024 * GB}});
  if (cursor.had_point() && unit <= 1) cursor.fail("is not a whole number");
  return std::floor(value * std::max(unit, 1.0));
}

double product(Cursor& cursor, int depth) {
  double value = factor(cursor, depth);
  for (;;) {
    if (cursor.take("*")) {
      value *= factor(cursor, depth);
    } else if (cursor.take("/")) {
      const double divisor = factor(cursor, depth);
      if (divisor == 0) cursor.fail("divides by zero");
      value = std::trunc(value / divisor);
    } else {
      return value;
    }
  }
}

double sum(Cursor& cursor, int depth) {
  double value = product(cursor, depth);
  for (;;) {
    if (cursor.take("+")) {
      value += product(cursor, depth);
    } else if (cursor.take("-")) {
      value -= product(cursor, depth);
    } else {
      return value;
    }
  }
}

double time_unit(Cursor& cursor) {
  return cursor.unit({{{"ns"}, 1},
                      {{"us", "µs", "μs"}, microsecond},
                      {{"ms", "msec", "millis", "millisecond", "milliseconds", "毫秒"}, millisecond},
                      {{"s", "sec", "secs", "second", "seconds", "秒"}, second},
                      {{"m", "min", "mins", "minute", "minutes", "分钟"}, 60 * second},
                      {{"h", "hr", "hour", "hours", "小时"}, 3600 * second},
                      {{"d", "day", "days", "天"}, 24 * 3600 * second}});
}

}  // namespace

Bytes parse_size(std::string_view text) {
  Cursor cursor{text, "a number such as 100, 64K, 2M or 4 * 1M"};
  const double value = sum(cursor, 0);
  cursor.finish();
  if (value < 0) cursor.fail("is negative");
  if (!(value <= scenario_limit::count)) cursor.fail("is above the limit of 1024T");
  return static_cast<Bytes>(value);
}

Nanos parse_duration(std::string_view text) {
  Cursor cursor{text, "a time such as 5ms, 30s, 10m or 2h"};
  Nanos total = 0;
  do {
    const double value = cursor.number();
    const double unit = time_unit(cursor);
    if (unit == 0 && value != 0) cursor.fail(cursor.at_end() ? "has no unit" : "is not understood");
    if (!(value * unit <= static_cast<double>(scenario_limit::duration - total)))
      cursor.fail("is above the limit of ten years");
    total += std::llround(value * unit);
  } while (!cursor.at_end());
  return total;
}

Bytes parse_rate(std::string_view text) {
  const std::size_t slash = text.rfind('/');
  Cursor cursor{slash == text.npos ? text : text.substr(slash), "a rate such as 200M/s"};
  const double period = cursor.take("/") ? time_unit(cursor) : 0;
  if (period == 0) cursor.fail("does not say in what time");
  cursor.finish();
  const double rate = static_cast<double>(parse_size(text.substr(0, slash))) * second / period;
  if (rate > scenario_limit::rate) throw UserError{"A rate is at most 1T/s."};
  return static_cast<Bytes>(std::llround(rate));
}

double parse_share(std::string_view text) {
  Cursor cursor{text, "a share such as 0.25 or 25%"};
  double value = cursor.number();
  if (cursor.take("%")) value /= 100;
  cursor.finish();
  if (value > 1) cursor.fail("is more than 1, which is 100%");
  return value;
}

std::pair<std::string_view, std::string_view> range_ends(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == text.npos) return {text, text};
  if (text.substr(dots).starts_with("...")) throw UserError{"A range has two dots, as in 1K..4K."};
  return {trimmed(text.substr(0, dots)), trimmed(text.substr(dots + 2))};
}

}  // namespace gcsim
