#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/events/cause.h"
#include "sim/events/decision.h"
#include "sim/heap/usage.h"
#include "sim/time/clock.h"

namespace gcsim {

struct Heap;

/// The number in `GC(n)`.
using GcId = std::uint64_t;

/// Where the run is. Listeners get a reference with `RunStarted`, and it is current during every later event.
struct Moment {
  Clock clock;
  std::uint32_t line = 0;  ///< Of the scenario; 0 before and after `main`.
  unsigned thread = 0;     ///< `main` is 0.
  Bytes request = 0;       ///< The size of the object that is waiting for room, if any.
  SiteId request_site = jvm_site;
};

/// The references stay valid until `RunEnded`. Nothing has been allocated yet.
struct RunStarted {
  const Moment& moment;
  const Heap& heap;
  const HeapMap& map;
  HeapUsage usage;
};

/// The JVM's own objects are in place.
struct MainStarted {
  HeapUsage usage;
  Bytes live;
  Bytes archived;
};

enum class Outcome : std::uint8_t { finished, stopped, out_of_memory };

struct RunEnded {
  Outcome outcome = Outcome::finished;
  std::string_view error;  ///< "Java heap space"
  HeapUsage usage;
  Bytes allocated = 0;  ///< By the program, in all.
};

/// All threads stop. One safepoint can hold several pauses, such as a young one and then a full one.
struct SafepointBegan {
  std::string_view operation;  ///< HotSpot's name, such as "GenCollectForAllocation".
  Nanos time_to_stop;
};

struct SafepointEnded {
  std::string_view operation;
  Nanos time_to_stop;
  Nanos duration;  ///< Including the time to stop.
};

enum class PauseKind : std::uint8_t { young, mixed, full, marking };

struct PauseRecord {
  GcId id = 0;
  PauseKind kind = PauseKind::young;
  std::string_view name;  ///< The collector's own, in snake case, where the kind is not enough: "initial_mark".
  Cause cause;
  unsigned depth = 0;  ///< 1 inside another pause, whose duration includes this one's.
  unsigned threads = 1;
  Nanos start = 0;
  HeapUsage before;

  // Known at the end.
  Nanos duration = 0;
  CpuTime cpu;
  HeapUsage after;
  Bytes survived = 0;  ///< Copied to a survivor space.
  Bytes promoted = 0;
  bool failed = false;  ///< Promotion or evacuation found no room.
  bool encloses_full = false;
};

struct PauseBegan {
  const PauseRecord& pause;
};

struct PauseEnded {
  const PauseRecord& pause;
};

/// A part of a pause or, if `concurrent`, work beside the mutator. Phases may nest.
struct PhaseRecord {
  GcId id = 0;
  std::string_view name;  ///< In snake case: "mark_live_objects".
  bool concurrent = false;
  unsigned threads = 1;
  Nanos start = 0;

  // Known at the end.
  Nanos duration = 0;
  CpuTime cpu;  ///< Of the whole process.
  bool aborted = false;
};

struct PhaseBegan {
  const PhaseRecord& phase;
};

struct PhaseEnded {
  const PhaseRecord& phase;
};

inline constexpr unsigned oldest_age = 15;

struct TenuringChosen {
  Bytes desired_survivor_size = 0;
  unsigned threshold = 0;
  unsigned max_threshold = 0;
  std::span<const Bytes> bytes_by_age;  ///< Empty for a collector that keeps no table.
};

/// Soft, weak, final and phantom, in that order.
struct ReferencesProcessed {
  struct List {
    std::uint64_t discovered = 0;
    std::uint64_t cleared = 0;
    Nanos start = 0;
    Nanos duration = 0;
  };
  std::array<List, 4> lists;
};

/// The program's own output: one line, without its line end.
struct Printed {
  std::string_view text;
};

struct Said {
  std::string_view english;
  std::string_view chinese;  ///< May be empty.
};

/// Thrown in the program, which may catch it.
struct OutOfMemoryThrown {
  std::string_view error;
  HeapUsage usage;
};

/// One thing that happens to one object. Only sent while a listener watches objects.
struct ObjectAction {
  enum Verb : std::uint8_t {
    allocated,
    garbage_allocated,  ///< No record: `from` and `size` give the range, `slot` the site, and `object` is null.
    split,              ///< `other` is the rest of the cohort.
    stored,             ///< `other` went into the object's `slot`; with a null object, into root number `slot`.
    barrier,            ///< A barrier fired for the object's `slot` and `other`; `why` says what it did.
    greyed,             ///< Found, through `other` or a root, and waiting to be scanned.
    blackened,          ///< Scanned.
    whitened,           ///< With a null object: all marks are dropped.
    moved,              ///< From `from` to its present address; `why` says which rule sent it there.
    stayed,             ///< It should have moved, but there was no room.
    counted,            ///< Its reference count is now `size`.
    cleared,            ///< The reference object lost its referent, `other`.
    freed,              ///< Sent just before the record goes.
  };

  Verb verb;
  ObjectId object = null;
  ObjectId other = null;
  std::uint32_t slot = 0;
  Address from = 0;
  Bytes size = 0;
  std::string_view why;  ///< The key of a sentence.
};

/// All the objects of one site that a collection frees and that had no records. Sent like an `ObjectAction`.
struct GarbageFreed {
  SiteId site = 0;
  std::uint64_t count = 0;
  Bytes size = 0;
};

/// Receives the content of a `Detail`, in the manner of JSON. Inside a list, names are empty.
class Fields {
 public:
  virtual ~Fields() = default;

  virtual void number(std::string_view name, double value) = 0;
  virtual void text(std::string_view name, std::string_view value) = 0;
  virtual void begin_list(std::string_view name) = 0;
  virtual void begin_group(std::string_view name) = 0;
  virtual void end() = 0;
};

/// An event that only one collector has. Its own log writers know its type; everyone else reads its fields.
struct Detail {
  virtual ~Detail() = default;

  virtual std::string_view type() const = 0;
  virtual void describe(Fields& fields) const = 0;
};

}  // namespace gcsim
