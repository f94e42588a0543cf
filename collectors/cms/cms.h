#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "collectors/cms/duty_cycle.h"
#include "collectors/cms/events.h"
#include "collectors/cms/free_list_space.h"
#include "collectors/cms/incremental_marker.h"
#include "collectors/cms/remark_schedule.h"
#include "collectors/cms/trigger.h"
#include "collectors/shared/classic.h"
#include "collectors/shared/free_ratio_sizing.h"

namespace gcsim {

/// Concurrent mark-sweep: a copying young generation over free lists. A thread of its own marks and sweeps the old
/// generation while the program runs. When that is too late, the world stops for a compaction.
class Cms final : public Classic {
 public:
  explicit Cms(Vm& vm);

  void wake() override;
  void shut_down() override;
  void collect(Cause cause) override;
  bool start_cycle_for_metaspace() override;

  Placement new_tlab(Bytes least, Bytes wanted) override;
  Bytes room_before_collecting() const override { return off_duty_since_ ? 0 : Classic::room_before_collecting(); }
  void on_allocate(ObjectId id) override;
  bool takes_young_garbage_for_roots() const override { return true; }
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId previous, ObjectId value) override;
  std::vector<Area> areas() const override;
  void verify() override;

 private:
  /// Where the CMS thread is, in order.
  enum class Stage { starting, idle, marking, precleaning, waiting_to_remark, about_to_remark, sweeping, resetting };

  // The cycle: cms.cpp.
  void initial_mark();
  void start_marking(unsigned threads);
  void begin_precleaning();
  Cost preclean();
  void wait_to_remark();
  void preclean_until_aborted();
  void ask_for_remark();
  void remark();
  void announce_remark();
  void rescan(bool in_parallel);
  void finish_marking();
  Work sweep(std::uint64_t budget);
  void begin_reset();
  void after_sweep();
  Cost clear_marks();
  void end_cycle();

  // The thread that runs it: thread.cpp.
  std::optional<Cost> do_slice();
  void begin_phase(Stage stage, std::string_view name, unsigned threads = 1);
  void end_phase(bool aborted = false);
  void work_for(const Cost& cost);
  void sleep_for(Nanos time);
  void rest();
  void rest_while_nothing_changes();
  void after_collection() override;
  void collect_concurrently(Cause cause);
  bool is_off_duty() const;
  void go_off_duty();
  void return_to_duty_if_due();
  void pace();
  CycleTrigger::Situation situation() const;

  // With the world stopped: full_collection.cpp.
  void compact(const PauseRecord& pause, Effort effort) override;
  void take_over_from_cycle(Cause cause);
  bool must_compact(Cause cause, Effort effort);
  void mark_sweep(GcId id, Stage reached);
  void mark_sweep_compact(GcId id, Effort effort);

  // The old generation: old_generation.cpp.
  Usage old_usage() const override { return {old_.used(), old_.capacity(), old_.bottom(), sizes_.old.max}; }
  Placement allocate_old(Bytes size) override { return old_.placement(old_.allocate(size)); }
  bool grow_old(Bytes size) override;
  bool expand(Bytes size);
  std::unique_ptr<CopyTarget> promotion_target() override;
  void keep_reserve();
  bool scavenges_before_full() const override;
  void after_scavenge(const PauseRecord& pause) override;
  void resize_old() override;
  void grow_after_sweep();

  FreeListSpace old_;
  FreeRatioSizing sizing_;
  IncrementalMarker marker_;
  CycleTrigger trigger_;
  RemarkSchedule schedule_;
  ConcurrentPhase phase_;
  const Nanos idle_sleep_;
  std::optional<DutyCycle> duty_;
  std::optional<Nanos> off_duty_since_;

  Stage stage_ = Stage::starting;
  bool is_asleep_ = false;
  bool was_woken_ = false;  ///< By a collection.
  bool was_taken_over_ = false;
  bool is_awaited_ = false;  ///< By `System.gc()`.
  bool is_exiting_ = false;
  bool pass_is_done_ = false;  ///< Abortable precleaning has made a pass, and not yet rested.
  bool unloads_classes_ = false;
  std::uint64_t slice_ = 0;  ///< In objects.
  cms::PhaseWorked worked_;
  cms::CycleEnded cycle_;
  TouchedPages mark_pages_;

  std::optional<std::size_t> first_promoted_;  ///< In the old generation's list, during a scavenge.
  std::uint64_t full_collections_since_cycle_ = 0;
  bool has_compacted_ = false;  ///< In the latest full collection.
  bool wants_whole_heap_ = false;
};

}  // namespace gcsim
