#pragma once

#include <optional>

#include "collectors/zgc/director.h"
#include "collectors/zgc/relocation.h"
#include "sim/run/pause.h"

namespace gcsim::zgc {

/// ZGC with a single generation. It marks and moves objects while the program runs, and a load barrier keeps the
/// program from ever seeing a reference that is out of date.
class Zgc final : public Collector {
 public:
  explicit Zgc(Vm& vm);

  // zgc.cpp: the cycle and the barrier.
  void on_load(ObjectId holder, std::uint32_t slot) override;
  void on_store(ObjectId holder, std::uint32_t slot, ObjectId previous, ObjectId value) override;

  // allocation.cpp
  Placement allocate(Bytes size) override;
  TlabSupply tlab_supply() const override;
  Bytes room_before_collecting() const override;
  Placement new_tlab(Bytes least, Bytes wanted) override;
  bool zeroes_arrays_in_parts() const override { return profile_.zeroes_arrays_in_parts; }
  HeapUsage usage() const override;
  std::vector<Area> areas() const override { return pages_.areas(); }

  // driver.cpp: starting, pacing and ending cycles.
  void collect(Cause cause) override;
  bool start_cycle_for_metaspace() override;
  void wake() override;
  void shut_down() override;

  // verification.cpp
  void verify() override;

 private:
  using Step = void (Zgc::*)();
  enum class Threads : std::uint8_t { driver, workers };
  enum class Stage : std::uint8_t { remapping, marking, marked };

  /// The columns of a cycle's table of heap sizes.
  enum Point : std::uint8_t { at_mark_start, at_mark_end, at_relocate_start, at_relocate_end };

  struct Cycle {
    Request request;
    Nanos start = 0;
    Nanos in_parallel = 0;
    CycleEnded report;
    Selection selection;
  };

  void mark_start();
  void mark();
  void mark_end();
  void process_references();
  void reset_relocation_set();
  void select_relocation_set();
  void free_empty_pages();
  void release_empty_pages(std::size_t count);
  void prepare_relocation_set();
  void relocate_start();
  void relocate();
  void wait_for_workers_to_move(ObjectId id);
  template <class Visit>
  void for_each_root(Visit visit);

  Placement place(Bytes size);
  Page* take_page(Bytes object_size);
  Page* stall_for_page(Bytes object_size);
  bool is_stalled() const { return pages_.memory.serves_a_stall; }

  void consult_director();
  void rest_until(Nanos next_look);
  void keep_house();
  void start_cycle(const Request& request);
  void announce_cycle();
  void end_cycle();
  void record_usage(Point when);
  void report_stall(std::string_view kind, Counter counter, Nanos start);

  /// Ends the running phase, if any. Returns false if the GC locker puts the pause off, and `retry` with it.
  bool may_pause(Step retry);
  Pause pause(std::string_view name, std::string_view operation);
  void pay_for_pause(const Pause& pause, const Work& roots);
  void end_phase();
  /// Ends the running phase and begins this one.
  void begin_phase(std::string_view name, Threads threads = Threads::driver);
  /// Goes on with `step` when the running phase has had the time for this work.
  void then(Step step, const Price& price, const Work& work = {});
  Cost cost_of_slice(const Price& price, const Work& work);
  std::uint64_t next_slice();

  void check_slots(ObjectId id);
  void check_good_reference(ObjectId target);
  void notice_stale_read(ObjectId holder, std::uint32_t slot);

  Vm& vm_;
  const Settings settings_;
  const Profile& profile_ = settings_.profile;
  const Nanos started_;  ///< When the director's and the statistics' clocks began.
  Statistics statistics_{vm_.moment.clock, started_};
  AllocationRate rate_{started_ + tick, profile_.samples_whole_seconds};
  Pages pages_{vm_, settings_, statistics_, rate_};
  Director director_{vm_, settings_, pages_.memory, rate_};
  Colours colours_{vm_.heap.objects};
  Forwarding forwarding_{vm_, colours_};
  Marking marking_{vm_, pages_, colours_, forwarding_};
  Relocation relocation_{vm_, settings_, pages_, colours_, forwarding_};

  const bool barrier_is_broken_ = vm_.is_broken(load_barrier);
  Stage stage_ = Stage::remapping;
  std::optional<Cycle> cycle_;
  Step next_ = nullptr;
  ConcurrentPhase phase_{vm_};
  bool phase_is_parallel_ = false;
  std::uint64_t steps_in_phase_ = 0;
  std::uint64_t mark_starts_ = 0;
  Nanos held_back_since_ = never;
  Nanos next_look_ = never;
  Nanos statistics_interval_;
  Nanos next_statistics_ = started_ + statistics_interval_;
};

}  // namespace gcsim::zgc
