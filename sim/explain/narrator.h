#pragma once

#include <string>
#include <vector>

#include "sim/events/events.h"
#include "sim/explain/catalogue.h"
#include "sim/explain/object_names.h"
#include "sim/jvm/config.h"
#include "sim/run/descriptor.h"

namespace gcsim {

/// What there is to say about one decision. Any part but the first may be empty.
struct Reasoning {
  std::string sentence;  ///< With the figures on both sides.
  std::string close;     ///< That it was a close call.
  std::string flag;      ///< The flag that would change it.
};

/// Turns events into sentences. It keeps no history, so a listener may ask about any event during its call. Where the
/// catalogue lacks a collector's sentence, the event's own names and figures stand in.
class Narrator {
 public:
  Narrator(Language language, const Config& config, const CollectorDescriptor& collector, const Scenario& scenario);
  Narrator(const Narrator&) = delete;
  Narrator& operator=(const Narrator&) = delete;

  /// Call this first.
  void begin(const RunStarted& run);

  const Catalogue& catalogue() const { return catalogue_; }
  const ObjectNames& names() const { return names_; }
  const Scenario& scenario() const { return scenario_; }
  const Config& config() const { return config_; }
  const Moment& moment() const { return *moment_; }
  const Heap& heap() const { return *heap_; }
  const HeapMap& map() const { return *map_; }

  /// The JDK and the collector, why it was chosen, and what the flags given mean to it.
  std::vector<std::string> introduction() const;
  std::string tell(const MainStarted& main) const;
  std::string tell(const RunEnded& end) const;
  std::string tell(const Said& said) const;
  Reasoning tell(const Decision& decision) const;
  /// What was asked for, and why the free space could not serve it.
  std::string tell(const OutOfMemoryThrown& error) const;
  std::string tell(const ObjectAction& action) const;

  /// "young collection", "remark", "mark live objects".
  std::string title(const PauseRecord& pause) const;
  std::string title(const PhaseRecord& phase) const;
  /// What this kind of pause or phase does. Empty for a phase that has no sentence.
  std::string purpose(const PauseRecord& pause) const;
  std::string purpose(const PhaseRecord& phase) const;
  std::string cause(Cause cause) const;
  /// What a pause that has ended achieved.
  std::string result(const PauseRecord& pause) const;

  /// The sentence for `ObjectAction::why`, or nothing.
  std::string reason(std::string_view why, const Words& words) const;
  Words words_for(const ObjectAction& action) const;
  /// "old", "survivor", or for an area with no role its own name.
  std::string place(Role role, std::string_view name = "") const;
  std::string place_of(ObjectId id) const;
  /// Why the object is alive, with its path from a root, or that it is garbage. This traces the heap.
  std::string why_alive(ObjectId id) const;
  /// "line 11: new: byte[4M]", or what the JVM is doing outside `main`.
  std::string where(std::uint32_t line) const;

 private:
  Word word(const Figure& figure) const;
  std::string first_of(std::initializer_list<std::string> keys, const Words& words = {}) const;

  Catalogue catalogue_;
  ObjectNames names_;
  const Scenario& scenario_;
  const Config& config_;
  const CollectorChoice& collector_;
  const Moment* moment_ = nullptr;
  const Heap* heap_ = nullptr;
  const HeapMap* map_ = nullptr;
};

/// "RULE.yes", "RULE.no", or "RULE" for a plain fact.
std::string sentence_key(const Decision& decision);
/// "mark_live_objects" as "mark live objects".
std::string spaced(std::string_view name);
/// The area that holds the address, if any.
const Area* area_at(std::span<const Area> areas, Address address);

}  // namespace gcsim
