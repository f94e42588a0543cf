#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "collectors/shared/references.h"
#include "collectors/shared/young_generation.h"
#include "sim/heap/card_table.h"

namespace gcsim {

/// The name by which `--break` makes marking ignore the program's stores, while scavenges still see them.
inline constexpr std::string_view incremental_update_barrier = "incremental-update";

/// Tri-colour marking of the old generation beside the program. A store may hide a white object behind a black one,
/// so every marked object on a card that was written to is scanned again: incremental update.
class IncrementalMarker final : public Tracer {
 public:
  IncrementalMarker(Vm& vm, const YoungGeneration& young);

  /// Makes everything white.
  void begin(bool loaders_are_roots);
  /// The young generation is not traced, so all of it counts as roots, dead objects too.
  Work grey_roots();
  bool has_grey() const { return !grey_.empty(); }
  /// Blackens about `budget` objects.
  Work trace(std::uint64_t budget = UINT64_MAX);
  /// Scans what has changed since the last call, and cleans its cards.
  Work rescan_changes();
  void process_references() { references_->process(*this); }
  /// The marks stay, for the sweep.
  void end();

  bool is_marking() const { return is_marking_; }
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId value);
  /// What enters the old generation during marking survives this cycle.
  void on_arrival(ObjectId id);

  bool is_marked(ObjectId id) const { return marks_[id] != Mark::none; }
  bool is_live(ObjectId id) const override { return is_marked(id) || !vm_.heap.is_old(id); }
  void keep_alive(ObjectId id) override;

 private:
  enum class Mark : std::uint8_t { none, marked, discovered_reference };
  /// A grey object, and how far it has been scanned.
  struct Task {
    ObjectId object;
    std::uint32_t first_slot;
  };

  void grey(ObjectId id, ObjectId holder);
  void push(ObjectId id, ObjectId holder);
  void scan(ObjectId holder, std::uint32_t first, std::uint32_t end);
  bool skips_referent(ObjectId reference);
  Work grey_from(const Space& space);

  Vm& vm_;
  const YoungGeneration& young_;
  const bool barrier_is_broken_;
  bool is_marking_ = false;
  bool loaders_are_roots_ = false;
  SideArray<Mark> marks_;
  std::vector<Task> grey_;
  Address neighbourhood_ = 0;  ///< Of the object scanned last. Leaving it misses the cache.
  /// HotSpot's mod-union table. Scavenges clean the card table, so marking keeps a record of its own.
  CardTable changed_;
  ObjectList arrivals_;
  std::optional<References> references_;
};

}  // namespace gcsim
