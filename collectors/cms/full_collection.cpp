// When the cycle comes too late, or a collection is asked for, the old generation is collected with the world stopped.

#include "collectors/cms/cms.h"
#include "collectors/cms/flags.h"
#include "collectors/cms/profile.h"
#include "collectors/shared/causes.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {

using namespace figures;

void Cms::collect(Cause cause) {
  if (is_explicit(cause) && vm_.config.flags.on(flags::ExplicitGCInvokesConcurrent)) return collect_concurrently(cause);
  Classic::collect(cause);
}

void Cms::compact(const PauseRecord& pause, Effort effort) {
  const Stage reached = stage_;
  if (reached > Stage::idle) take_over_from_cycle(pause.cause);

  wants_whole_heap_ = scavenge_would_fail_;
  has_compacted_ = must_compact(pause.cause, effort);
  if (has_compacted_) {
    mark_sweep_compact(pause.id, effort);
  } else {
    mark_sweep(pause.id, reached);
  }
  ++full_collections_since_cycle_;
  pace();
}

// The CMS thread hands over only between two phases, so the pause waits for the running one.
void Cms::take_over_from_cycle(Cause cause) {
  if (phase_.is_running()) {
    while (const std::optional<Cost> cost = do_slice()) {
      worked_.active += cost->elapsed;
      vm_.moment.clock.spend(*cost);
    }
    end_phase(stage_ == Stage::waiting_to_remark);
  }
  if (stage_ == Stage::sweeping) after_sweep();
  if (stage_ == Stage::resetting) {
    trigger_.on_cycle_end();
  } else {
    vm_.note(is_asked_for(cause) ? cms::mode_interrupted : cms::mode_failure,
             {bytes("used", old_.used()), bytes("capacity", old_.capacity())});
  }
  stage_ = Stage::idle;
  was_taken_over_ = true;
}

bool Cms::must_compact(Cause cause, Effort effort) {
  const FlagValues& values = vm_.config.flags;
  if (effort != Effort::usual) return true;
  if (!values.on(flags::UseCMSCompactAtFullCollection)) {
    vm_.note("cms_compaction_is_off");
    return false;
  }
  return is_explicit(cause) || scavenge_is_risky() ||
         !vm_.notice("cms_compaction_is_put_off",
                     count("full_collections", full_collections_since_cycle_) <
                         count("wanted", values.number(flags::CMSFullGCsBeforeCompaction)));
}

// The rest of the cycle, or a whole one, in the pause and with one thread.
void Cms::mark_sweep(GcId id, Stage reached) {
  if (reached != Stage::sweeping) {
    const bool was_marking = reached > Stage::idle && reached < Stage::sweeping;
    if (!was_marking) {
      cycle_.id = id;
      start_marking(1);
      vm_.spend(prices::incremental_mark, marker_.trace());
    }
    announce_remark();
    if (was_marking) rescan(false);
    finish_marking();
    vm_.spend(prices::free_list_sweep, sweep(UINT64_MAX));
    after_sweep();
  }
  vm_.moment.clock.spend(clear_marks());
}

void Cms::mark_sweep_compact(GcId id, Effort effort) {
  marker_.end();
  vm_.act({ObjectAction::whitened});
  compact_heap(id, old_.to_compact(), effort);
  old_.list_gaps();
  trigger_.on_compaction();
  if (cms_profiles[vm_.config.jdk].compaction_satisfies_metaspace) trigger_.metaspace_is_full = false;
}

}  // namespace gcsim
