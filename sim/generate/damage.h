#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/random.h"
#include "sim/events/listener.h"
#include "sim/log/log_stream.h"

namespace gcsim {

enum class Damage : std::uint8_t { cut_end, headless, decimal_comma, crlf, torn_stamps, app_output, two_runs };

struct DamageKind {
  std::string_view name;
  std::string_view about;
};

/// In the order of `Damage`.
inline constexpr std::array<DamageKind, 7> damage_kinds{{
    {"cut-end", "the log stops in the middle of a pause's line"},
    {"headless", "the log begins in the middle of a pause"},
    {"decimal-comma", "numbers are written as in a German locale"},
    {"crlf", "lines end as on Windows"},
    {"torn-stamps", "two threads shuffle their time stamps (JDK 8)"},
    {"app-output", "the application's own lines stand between and inside events"},
    {"two-runs", "the JVM is restarted halfway, and its uptime begins again"},
}};

class Damages {
 public:
  /// By name. Throws `UserError`.
  void add(std::string_view name);
  void set(Damage damage, bool on) { bits_[static_cast<std::size_t>(damage)] = on; }
  bool has(Damage damage) const { return bits_[static_cast<std::size_t>(damage)]; }
  bool any() const { return bits_.any(); }
  std::vector<std::string_view> names() const;

 private:
  std::bitset<damage_kinds.size()> bits_;
};

/// Damages one run's log as it is written. As a listener it comes after the log's writer. It holds no text back, so
/// that the line numbers of the ground truth stay true.
class Damager final : public LogFilter, public Listener {
 public:
  /// With `two_runs`, this is the second.
  Damager(Damages damages, std::int64_t seed);

  void write(std::string_view text, Output& out) override;
  void annotate(Fields& record, Bytes from) const override;

  using Listener::on;
  void on(const MainStarted& /*main*/) override { has_locale_ = true; }
  void on(const SafepointBegan& safepoint) override;
  void on(const PauseEnded& ended) override;

  /// The end is cut off in the pause that is beginning or, if that is too short, in a later one.
  void cut_soon();
  bool has_cut() const { return has_hit(Damage::cut_end); }
  /// What was asked for and found no place.
  Damages undone() const;

 private:
  bool has_hit(Damage damage) const { return last_hit_[static_cast<std::size_t>(damage)].has_value(); }
  void hit(Damage damage) { last_hit_[static_cast<std::size_t>(damage)] = given_; }
  /// The first chance is always taken, so that even a short log is damaged.
  bool strikes(Damage damage, std::uint32_t one_in);
  void aim_at_this_pause();
  std::size_t place_of_cut();

  void use_commas();
  void tear_stamps();
  void cut_head();
  void cut_tail();
  std::string app_output();
  void send(std::string_view text);

  Damages damages_;
  Random random_;
  Output* out_ = nullptr;
  std::string text_;
  Bytes given_ = 0;  ///< Before `text_`.
  std::array<std::optional<Bytes>, damage_kinds.size()> last_hit_;

  bool has_locale_ = false;  ///< The JVM writes its first lines before it has.
  bool has_app_output_ = false;
  bool head_is_missing_;
  bool is_at_line_start_ = true;
  std::optional<Bytes> pause_began_;
  Bytes last_pause_length_ = 0;
  std::optional<Bytes> until_cut_;
  std::string stolen_stamps_;
};

}  // namespace gcsim
