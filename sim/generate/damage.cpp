#include "sim/generate/damage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "sim/base/characters.h"
#include "sim/base/errors.h"
#include "sim/base/spelling.h"

namespace gcsim {
namespace {

constexpr std::uint32_t stamps_per_tear = 40;
constexpr std::uint32_t pauses_per_app_output = 4;
constexpr std::uint32_t pieces_per_app_output = 200;
constexpr std::size_t date_length = std::string_view{"2024-01-01T00:00:00.000+0000: "}.size();

constexpr std::array app_lines{
    "INFO  [http-exec-3] shop.Orders - order {} accepted\n",
    "WARN  [pool-1-thread-2] shop.Stock - slow query: {} ms (limit 500.0 ms)\n",
    "[main] DEBUG shop.Cache - entries: {}K->12K(64K)\n",
    "{{\"level\":\"info\",\"message\":\"payment settled\",\"id\":{}}}\n",
    "java.net.SocketTimeoutException: Read timed out\n\tat shop.Gateway.call(Gateway.java:{})\n\t... 12 more\n",
    "订单 {} 已发货\n",
};

/// Whether the number around this point is a quantity, and not part of a date, a version or a file's name.
bool is_decimal_point(std::string_view text, std::size_t point) {
  std::size_t first = point;
  std::size_t end = point + 1;
  while (first > 0 && is_digit(text[first - 1])) --first;
  while (end < text.size() && is_digit(text[end])) ++end;
  const bool opens = first == 0 || std::string_view{" [(=/>"}.find(text[first - 1]) != std::string_view::npos;
  const std::string_view rest = text.substr(end);
  return first < point && end > point + 1 && opens && !rest.starts_with('.') && !rest.starts_with("-b");
}

/// The separate writes with which a JDK 8 thread begins this text: its date, its uptime, and the colon after that.
std::vector<std::string_view> leading_stamps(std::string_view text) {
  std::vector<std::string_view> writes;
  if (text.size() >= date_length && is_digit(text[0]) && text[4] == '-' && text[10] == 'T') {
    writes.push_back(text.substr(0, date_length));
    text.remove_prefix(date_length);
  }
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,"), text.size());
  if (end == 0 || !text.substr(end).starts_with(": ")) return writes;
  writes.push_back(text.substr(0, end));
  writes.emplace_back(": ");
  return writes;
}

}  // namespace

void Damages::add(std::string_view name) {
  const auto kind = std::ranges::find(damage_kinds, lower_case(trimmed(name)), &DamageKind::name);
  if (kind != damage_kinds.end()) return set(static_cast<Damage>(kind - damage_kinds.begin()), true);
  Damages all;
  all.bits_.set();
  throw UserError{fmt::format("There is no damage '{}'.{} The kinds are {}.", name, did_you_mean(name, all.names()),
                              fmt::join(all.names(), ", "))};
}

std::vector<std::string_view> Damages::names() const {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < damage_kinds.size(); ++i) {
    if (bits_[i]) names.push_back(damage_kinds[i].name);
  }
  return names;
}

Damager::Damager(Damages damages, std::int64_t seed)
    : damages_{damages}, random_{seed}, head_is_missing_{damages.has(Damage::headless)} {}

void Damager::write(std::string_view text, Output& out) {
  out_ = &out;
  text_ = text;
  if (damages_.has(Damage::two_runs)) hit(Damage::two_runs);
  if (damages_.has(Damage::decimal_comma) && has_locale_) use_commas();
  if (head_is_missing_) {
    cut_head();
  } else if (until_cut_ || has_cut()) {
    cut_tail();
  } else {
    if (damages_.has(Damage::torn_stamps) && is_at_line_start_) tear_stamps();
    const bool is_inside_pause = pause_began_ && *pause_began_ < given_;
    if (damages_.has(Damage::app_output) && is_inside_pause && strikes(Damage::app_output, pieces_per_app_output)) {
      send(app_output());
    }
  }
  if (damages_.has(Damage::crlf) && text_.find('\n') != std::string::npos) hit(Damage::crlf);
  send(text_);
  given_ += text.size();
}

void Damager::send(std::string_view text) {
  if (text.empty()) return;
  is_at_line_start_ = text.back() == '\n';
  for (std::size_t end = 0; damages_.has(Damage::crlf) && (end = text.find('\n')) != std::string_view::npos;) {
    out_->write(text.substr(0, end));
    out_->write("\r\n");
    text.remove_prefix(end + 1);
  }
  out_->write(text);
}

void Damager::annotate(Fields& record, Bytes from) const {
  const auto is_hit = [from](const std::optional<Bytes>& last) { return last && *last >= from; };
  if (std::ranges::none_of(last_hit_, is_hit)) return;
  record.begin_list("damage");
  for (std::size_t i = 0; i < damage_kinds.size(); ++i) {
    if (is_hit(last_hit_[i])) record.text({}, damage_kinds[i].name);
  }
  record.end();
}

Damages Damager::undone() const {
  Damages undone = damages_;
  for (std::size_t i = 0; i < damage_kinds.size(); ++i) {
    if (last_hit_[i]) undone.set(static_cast<Damage>(i), false);
  }
  undone.set(Damage::app_output, undone.has(Damage::app_output) && !has_app_output_);
  undone.set(Damage::headless, head_is_missing_);
  return undone;
}

bool Damager::strikes(Damage damage, std::uint32_t one_in) {
  if (has_hit(damage) && random_.below(one_in) != 0) return false;
  hit(damage);
  return true;
}

void Damager::on(const SafepointBegan& /*safepoint*/) {
  if (head_is_missing_) aim_at_this_pause();
  const bool can_be_seen = out_ != nullptr && !head_is_missing_ && !has_cut();
  if (damages_.has(Damage::app_output) && can_be_seen &&
      (!std::exchange(has_app_output_, true) || random_.below(pauses_per_app_output) == 0)) {
    send(app_output());
  }
  pause_began_ = given_;
}

void Damager::on(const PauseEnded& ended) {
  if (ended.pause.depth > 0 || !pause_began_) return;
  last_pause_length_ = given_ - *std::exchange(pause_began_, std::nullopt);
  until_cut_.reset();
}

std::string Damager::app_output() {
  const char* line = app_lines[random_.below(app_lines.size())];
  return fmt::format(fmt::runtime(line), 500 + random_.below(500));
}

void Damager::cut_soon() {
  if (!head_is_missing_) aim_at_this_pause();
}

// The last pause is the best guess at the length of this one.
void Damager::aim_at_this_pause() {
  if (last_pause_length_ > 0) until_cut_ = random_.below(static_cast<std::uint32_t>(last_pause_length_));
}

// A cut leaves some of its line on either side. Returns the text's size if it falls later.
std::size_t Damager::place_of_cut() {
  if (!until_cut_) return text_.size();
  std::size_t place = std::max<Bytes>(*until_cut_, 1);
  while (place < text_.size() && (text_[place - 1] == '\n' || text_[place] == '\n')) ++place;
  until_cut_ = excess(*until_cut_, text_.size());
  return std::min(place, text_.size());
}

void Damager::cut_head() {
  hit(Damage::headless);
  text_.erase(0, place_of_cut());
  head_is_missing_ = text_.empty();
  if (!head_is_missing_) until_cut_.reset();
}

void Damager::cut_tail() {
  const std::size_t place = has_cut() ? 0 : place_of_cut();
  if (place < text_.size()) hit(Damage::cut_end);
  text_.resize(place);
}

void Damager::use_commas() {
  for (std::size_t point = text_.find('.'); point != std::string::npos; point = text_.find('.', point + 1)) {
    if (!is_decimal_point(text_, point)) continue;
    text_[point] = ',';
    hit(Damage::decimal_comma);
  }
}

// A second thread writes its stamps at the same moment. If the next line is from that moment, they were its own.
void Damager::tear_stamps() {
  const std::string stolen = std::exchange(stolen_stamps_, {});
  if (!stolen.empty() && text_.starts_with(stolen)) {
    text_.erase(0, stolen.size());
    return hit(Damage::torn_stamps);
  }
  const std::vector<std::string_view> writes = leading_stamps(text_);
  if (writes.empty() || !strikes(Damage::torn_stamps, stamps_per_tear)) return;
  std::string torn;
  for (std::array<std::size_t, 2> done{}; done[0] + done[1] < 2 * writes.size();) {
    std::size_t& next = done[random_.below(2)];
    if (next < writes.size()) torn += writes[next++];
  }
  stolen_stamps_ = text_.substr(0, torn.size() / 2);
  text_.replace(0, stolen_stamps_.size(), torn);
}

}  // namespace gcsim
