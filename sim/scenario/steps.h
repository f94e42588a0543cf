#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/base/units.h"

namespace gcsim {

/// Words for people, in English and perhaps also in Chinese.
struct Prose {
  std::string english;
  std::string chinese;

  const std::string& in(bool prefer_chinese) const { return prefer_chinese && !chinese.empty() ? chinese : english; }
};

/// Where something stands in a scenario's text. Both count from 1, and the column counts bytes.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

struct Step;
using Steps = std::vector<Step>;

/// The steps of a scenario, one type for each verb. Names are already resolved to indexes into the `Scenario`.
namespace step {

using VariableIndex = std::uint32_t;
using SiteIndex = std::uint32_t;

/// Both ends are included. Where they differ, the value is drawn as `low + nextInt(high - low + 1)`.
struct Range {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool fixed() const { return low == high; }
};

/// One `.field`, `[3]` or `[random]`.
struct Access {
  enum class Kind : std::uint8_t { field, element, random_element };
  Kind kind;
  std::uint32_t index = 0;  ///< Into `Scenario::field_names`, or of the element.
};

struct Place {
  VariableIndex variable = 0;
  std::vector<Access> path;

  bool draws() const { return std::ranges::count(path, Access::Kind::random_element, &Access::kind) > 0; }
};

/// Where a new object goes: nowhere, `as` a place, or `into` the list or cache that the place's variable names.
struct Target {
  enum class Kind : std::uint8_t { garbage, place, collection };
  Kind kind = Kind::garbage;
  Place place;

  bool is_variable() const { return kind == Kind::place && place.path.empty(); }
};

/// The program keeps its last piece of garbage if that is an instance or an array of at most this many bytes, or
/// the JIT compiler would remove the allocation.
inline constexpr Bytes small_garbage_limit = 4 * KB;

struct New {
  SiteIndex site = 0;
  Range length;  ///< Of an array.
  std::uint64_t count = 1;
  Target target;
  bool small = false;                       ///< Within `small_garbage_limit`.
  std::optional<SiteIndex> finalizer_site;  ///< Set if the object has a `finalize` method.
  std::optional<VariableIndex> rescuer;     ///< That method stores the object here.
};

struct Tree {
  /// In a tree of no more, a lesson shows each.
  static constexpr std::uint64_t most_small_nodes = 4096;
  SiteIndex site = 0;
  std::uint32_t depth = 0;
  std::uint64_t count = 1;
  Target target;
};

/// `set` and `add`.
struct Copy {
  Place source;
  Target target;
};

struct Drop {
  std::vector<Place> places;
};

struct NewList {
  VariableIndex variable = 0;
  SiteIndex site = 0;
  SiteIndex array_site = 0;
};

struct NewCache {
  VariableIndex variable = 0;
  SiteIndex site = 0;
  std::uint32_t slots = 0;
};

struct Clear {
  VariableIndex variable = 0;
};

struct NewReference {
  enum class Strength : std::uint8_t { soft, weak, phantom };
  Strength strength = Strength::weak;
  SiteIndex site = 0;
  Place referent;
  std::uint64_t count = 1;
  Target target;
};

struct LoadClasses {
  SiteIndex loader_site = 0;
  SiteIndex part_site = 0;  ///< The loader's tables and buffers.
  SiteIndex class_site = 0;
  std::uint32_t classes = 0;
  Bytes class_size = 4 * KB;
  Target target;
};

/// `repeat` and `for`.
struct Loop {
  static constexpr std::uint64_t forever = UINT64_MAX;
  /// In a shorter loop, a lesson shows each object.
  static constexpr std::uint64_t fewest_passes_in_bulk = 4096;
  std::uint64_t times = forever;
  Nanos duration = never;
  bool extendable = false;  ///< With `--until`, the loop goes on until then.
  Steps body;
  std::optional<SiteIndex> bundle_site;  ///< For all that a pass keeps, where that becomes one record.
};

struct Chance {
  double probability = 0;
  Steps then;
  Steps otherwise;
};

struct SinceJdk {
  int version = 0;
  Steps then;
  Steps otherwise;

  const Steps& steps_for(int jdk) const { return jdk >= version ? then : otherwise; }
};

struct Scope {
  Steps body;
  std::vector<VariableIndex> variables;  ///< They end with the scope.
};

struct Try {
  Steps body;
  Steps on_out_of_memory;
};

struct Sleep {
  Nanos time = 0;
  std::uint32_t extra_milliseconds = 0;  ///< Up to this many more are drawn.
};

struct Gc {
  enum class Cause : std::uint8_t { system, heap_inspection, heap_dump, jcmd, jvmti };
  Cause cause = Cause::system;
};

struct Say {
  Prose text;
};

struct Print {
  /// Some text, and then perhaps the size of a list.
  struct Piece {
    std::string text;
    std::optional<VariableIndex> list;
  };
  std::vector<Piece> pieces;
};

struct Check {
  enum class Claim : std::uint8_t { eden, survivor, young, old, humongous, alive, gone, cleared, not_cleared };
  Place place;
  std::vector<Claim> claims;
  std::optional<std::uint32_t> age;
};

/// A phase of a service: byte arrays at a rate, each of which stays reachable for one of the lifetimes.
struct Rate {
  struct Lifetime {
    Nanos time = 0;  ///< `never` for a leak.
    double share = 0;
    SiteIndex site = 0;
  };
  Bytes first_rate = 0;  ///< Each second. The rate changes evenly from the first to the last.
  Bytes last_rate = 0;
  Nanos duration = never;
  Range length;
  std::vector<Lifetime> lifetimes;
  SiteIndex garbage_site = 0;  ///< Of the objects that die too soon for a collection to find them.
};

/// Starts threads, which run beside the one that started them.
struct Threads {
  std::uint32_t count = 1;
  Steps body;
  std::vector<VariableIndex> variables;  ///< Each thread has its own.
};

/// Waits for the threads that were started.
struct Join {};

/// Stays in a JNI critical section for a time.
struct Critical {
  Sleep stay;
};

}  // namespace step

struct Step {
  std::variant<step::New, step::Tree, step::Copy, step::Drop, step::NewList, step::NewCache, step::Clear,
               step::NewReference, step::LoadClasses, step::Loop, step::Chance, step::SinceJdk, step::Scope, step::Try,
               step::Sleep, step::Gc, step::Say, step::Print, step::Check, step::Rate, step::Threads, step::Join,
               step::Critical>
      action;
  Position position;
};

}  // namespace gcsim
