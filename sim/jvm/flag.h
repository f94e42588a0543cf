#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.h"
#include "sim/jvm/jdk.h"

namespace gcsim {

/// The types that `-XX:+PrintFlagsFinal` shows. JDK 8 calls `size` and `uint32` "uintx", and `int32` "intx".
enum class FlagType : std::uint8_t { boolean, uintx, size, uint32, uint64, intx, int32, real, text };

/// A boolean or a number of any of the flag types.
struct FlagValue {
  constexpr FlagValue() = default;
  template <std::integral Integer>
  constexpr FlagValue(Integer value) : bits{static_cast<std::uint64_t>(value)}, real{static_cast<double>(value)} {}
  constexpr FlagValue(double value) : real{value} {}

  std::uint64_t bits = 0;
  double real = 0;
};

/// How one JDK answers when a flag is given. Write it with the names in `gcsim::flags`, below.
struct FlagStatus {
  enum Kind : std::uint8_t { ok, experimental, diagnostic, deprecated, ignored, unknown };

  Kind kind = ok;
  const char* since = nullptr;    ///< The version that the usual warning names.
  const char* warning = nullptr;  ///< The JVM's words, where they are not the usual ones.
};

/// Both ends are allowed. The default is whatever the flag's type can hold.
struct FlagRange {
  FlagValue min;
  FlagValue max;
  bool limited = false;
  bool always_checked = false;  ///< JDK 8 checks it too: "X of 101 is invalid; must be between 0 and 100".
};

/// A `-XX` flag that the model obeys. Parsing, `PrintFlagsFinal`, suggestions and docs/flags.md all read this.
struct Flag {
  std::string_view name;
  FlagType type = FlagType::boolean;
  PerJdk<FlagValue> initial;
  PerJdk<FlagStatus> status;
  /// JDK 8 checks few ranges. Where it lets a value outside pass, the model takes the nearest one inside and says so.
  PerJdk<FlagRange> range;
  /// What `PrintFlagsFinal` shows in braces, unless the flag is experimental or diagnostic.
  PerJdk<const char*> category = "product";
  /// What to use where the flag is deprecated, ignored or unknown, such as "-Xlog:gc+age=trace".
  std::string_view instead;
  std::string_view help;
};

using FlagList = std::span<const Flag* const>;

namespace flags {

inline constexpr FlagStatus ok{};
inline constexpr FlagStatus experimental{FlagStatus::experimental};
inline constexpr FlagStatus diagnostic{FlagStatus::diagnostic};
inline constexpr FlagStatus unknown{FlagStatus::unknown};
constexpr FlagStatus deprecated(const char* since) { return {FlagStatus::deprecated, since}; }
constexpr FlagStatus ignored(const char* since) { return {FlagStatus::ignored, since}; }
/// The flag works, after this warning.
constexpr FlagStatus warns(const char* warning) { return {FlagStatus::deprecated, nullptr, warning}; }

inline constexpr PerJdk<FlagStatus> only_8{ok, unknown, unknown, unknown};
inline constexpr PerJdk<FlagStatus> until_11{ok, ok, unknown, unknown};
inline constexpr PerJdk<FlagStatus> from_11{unknown, ok, ok, ok};
inline constexpr PerJdk<FlagStatus> from_17{unknown, unknown, ok, ok};

inline constexpr std::uint64_t unlimited = UINT64_MAX;
constexpr FlagRange between(FlagValue min, FlagValue max) { return {min, max, true}; }
inline constexpr FlagRange percent = between(0, 100);
constexpr FlagRange always(FlagRange range) { return {range.min, range.max, true, true}; }

}  // namespace flags

/// The value of each flag in one run. A look-up is a short search, so read a flag once rather than in a hot loop.
class FlagValues {
 public:
  struct Setting {
    const Flag* flag;
    FlagValue value;
    std::string text;
    bool given = false;               ///< By the user.
    bool ergonomic = false;           ///< By the JVM, and shown as such.
    std::optional<FlagValue> listed;  ///< What `PrintCommandLineFlags` shows.
  };

  FlagValues() = default;
  explicit FlagValues(Jdk jdk) : jdk_{jdk} {}

  bool on(const Flag& flag) const { return value(flag).bits != 0; }
  std::uint64_t number(const Flag& flag) const { return value(flag).bits; }
  std::int64_t integer(const Flag& flag) const { return static_cast<std::int64_t>(value(flag).bits); }
  double real(const Flag& flag) const { return value(flag).real; }
  std::string_view text(const Flag& flag) const;
  FlagValue value(const Flag& flag) const;

  /// Whether the user set the flag, on the command line or in the scenario. Later changes leave this true.
  bool given(const Flag& flag) const;

  /// Records a choice that the JVM makes as it reads its arguments, which `PrintCommandLineFlags` shows.
  void set(const Flag& flag, FlagValue value);
  /// Records a choice that the JVM makes as it lays out the heap, which only `PrintFlagsFinal` shows.
  void settle(const Flag& flag, FlagValue value);
  /// Replaces the default, as G1 does for `MaxGCPauseMillis`. A value that the user gave stays.
  void set_default(const Flag& flag, FlagValue value);
  /// Records the user's choice.
  void give(const Flag& flag, FlagValue value, std::string text = {});

  const Setting* find(const Flag& flag) const;
  const std::vector<Setting>& settings() const { return settings_; }

 private:
  Setting& setting(const Flag& flag);

  Jdk jdk_ = Jdk::v8;
  std::vector<Setting> settings_;
};

}  // namespace gcsim
