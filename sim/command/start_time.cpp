#include <chrono>
#include <string_view>

#include "sim/base/characters.h"
#include "sim/base/errors.h"
#include "sim/command/setup.h"

namespace gcsim {
namespace {

class DateFields {
 public:
  explicit DateFields(std::string_view text) : rest_{text} {}

  bool skip(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_[0]) != std::string_view::npos;
    rest_.remove_prefix(found);
    return found;
  }

  /// Exactly `digits` digits, from 0 to `limit`.
  int number(int digits, int limit) {
    int value = 0;
    for (; digits > 0 && has_digit(); --digits) value = value * 10 + take_digit();
    faulty_ = faulty_ || digits > 0 || value > limit;
    return value;
  }

  int milliseconds() {
    int value = 0;
    for (int weight = 100; has_digit(); weight /= 10) value += weight * take_digit();
    return value;
  }

  int zone_minutes() {
    if (skip("Zz")) return 0;
    const int sign = skip("+") ? 1 : skip("-") ? -1 : 0;
    if (sign == 0) return 0;
    const int hours = number(2, 18);
    skip(":");
    return sign * (hours * 60 + (has_digit() ? number(2, 59) : 0));
  }

  bool well_formed() const { return !faulty_ && rest_.empty(); }

 private:
  bool has_digit() const { return !rest_.empty() && is_digit(rest_[0]); }

  int take_digit() {
    const int digit = rest_[0] - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool faulty_ = false;
};

}  // namespace

StartTime parse_start_time(std::string_view text) {
  using namespace std::chrono;
  DateFields fields{text};
  const year in_year{fields.number(4, 9999)};
  fields.skip("-/");
  const month in_month(fields.number(2, 12));
  fields.skip("-/");
  const year_month_day date{in_year, in_month, day(fields.number(2, 31))};
  milliseconds time{0};
  if (fields.skip("Tt ")) {
    time += hours{fields.number(2, 23)};
    if (fields.skip(":")) time += minutes{fields.number(2, 59)};
    if (fields.skip(":")) time += seconds{fields.number(2, 59)};
    if (fields.skip(".,")) time += milliseconds{fields.milliseconds()};
    fields.skip(" ");
  }
  const int zone = fields.zone_minutes();
  if (fields.well_formed() && date.ok()) {
    const milliseconds since_epoch = sys_days{date}.time_since_epoch() + time - minutes{zone};
    if (since_epoch.count() >= 0 && in_year < year{2200}) return {since_epoch.count(), zone};
  }
  throw UserError{fmt::format("'{}' is no time from 1970 to 2199. Write it as 2024-05-01T12:00:00+0800.", text)};
}

}  // namespace gcsim
