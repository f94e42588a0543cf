#pragma once

#include <cstddef>

#include "collectors/g1/destinations.h"
#include "collectors/g1/eager_reclaim.h"
#include "collectors/g1/eden.h"
#include "collectors/g1/full_collection.h"
#include "collectors/g1/marking_cycle.h"

namespace gcsim::g1 {

/// Garbage-First. Each pause evacuates a set of regions that it predicts it can manage within the pause goal: all the
/// young ones and, once concurrent marking has shown where the garbage is, the emptiest old ones.
class G1 final : public Collector {
 public:
  explicit G1(Vm& vm);

  Placement allocate(Bytes size) override;
  Placement new_tlab(Bytes least, Bytes wanted) override;
  TlabSupply tlab_supply() const override;
  Bytes room_before_collecting() const override { return policy_.regions_before_pause() * regions_.size; }
  std::vector<Placement> place_archive(Bytes size) override { return regions_.place_archive(size); }

  void collect(Cause cause) override;
  bool start_cycle_for_metaspace() override;
  void wake() override;
  void shut_down() override;

  void on_allocate(ObjectId id) override;
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId previous, ObjectId value) override;
  bool before_stores(ObjectId holder, std::uint32_t first, std::span<const ObjectId> values) override;

  /// The capacities of eden, the survivors, old and humongous are those of the regions that they hold now. Young's is
  /// the target, and to-space's the limit on survivors in the last pause.
  HeapUsage usage() const override;
  std::vector<Area> areas() const override { return regions_.areas(); }
  std::size_t area_count() const override { return regions_.area_count(); }
  std::vector<Area> area_totals() const override { return regions_.area_totals(); }
  std::vector<NotedCard> noted_cards() const override { return remembered_.noted(); }
  void verify() override;

 private:
  struct Request {
    Bytes least;
    Bytes wanted;
    bool is_for_tlab;
  };

  void collect_young(Cause cause);
  void collect_full(Cause cause, Effort effort);
  unsigned choose_tenuring_threshold();

  // In requests.cpp.
  void collect_young_on_request(Cause cause, std::string_view operation);
  void start_cycle(Cause cause);
  void run_cycle(Cause cause);
  void collect_if_idle();
  void set_alarm();

  // In allocation.cpp.
  Placement allocate(const Request& request);
  Placement allocate_in_new_regions(const Request& request, std::size_t young_limit);
  Placement allocate_after_collecting(const Request& request);
  Placement allocate_by_growing(const Request& request);
  Placement collect_for(const Request& request, Cause cause);
  Placement escalate(const Request& request, Cause cause);
  Cause explain_pause(const Request& request);

  Vm& vm_;
  Regions regions_;
  const G1Profile& profile_;
  RememberedSets remembered_;
  Eden eden_;
  SnapshotMarker marker_;
  EagerReclaim eager_reclaim_;
  Policy policy_;
  MarkingCycle cycle_;
  Workers workers_;
  CopyHistory history_;
  bool has_compacted_ = false;
  std::size_t survivor_limit_ = 0;
  Nanos idle_interval_;
};

}  // namespace gcsim::g1
