// What CMS does with the world stopped: the two ends of marking, and full collections.
#include <array>
#include <utility>

#include "collectors/cms/cms.h"
#include "collectors/cms/flags.h"
#include "collectors/shared/marker.h"
#include "sim/jvm/shared_flags.h"
#include "sim/time/prices.h"

namespace gcsim {
namespace {

using namespace figures;

bool is_from_outside(Cause cause) {
  return is_explicit(cause) || cause == causes::heap_inspection || cause == causes::heap_dump || cause == causes::jvmti;
}

}  // namespace

void Cms::start_marking(unsigned threads) {
  const FlagValues& values = vm_.config.flags;
  unloads_classes_ = values.on(flags::CMSClassUnloadingEnabled) ||
                     (trigger_.is_requested && values.on(flags::ExplicitGCInvokesConcurrentAndUnloadsClasses));
  marker_.begin(!unloads_classes_);
  vm_.spend(prices::young_as_roots, marker_.grey_roots(), threads);
}

void Cms::announce_remark() {
  cms::RemarkBegan remark;
  remark.young = usage().young;
  vm_.events.emit(remark);
}

// Stores into roots and young objects have no barrier, so those are all scanned again.
void Cms::rescan(bool in_parallel) {
  const unsigned threads = in_parallel ? threads_ : 1;
  const Phase whole{vm_, cycle_.id, in_parallel ? cms::parallel_rescan : cms::serial_rescan, threads};
  const auto part = [&](std::string_view name, const Price& price, const Work& work) {
    std::optional<Phase> phase;
    if (!in_parallel) phase.emplace(vm_, cycle_.id, name);
    vm_.spend(price, work, threads);
    if (marker_.has_grey()) vm_.spend(prices::incremental_mark, marker_.trace(), threads);
  };
  part(cms::rescan_cards, prices::preclean, marker_.rescan_changes());
  part(cms::rescan_roots, prices::young_as_roots, marker_.grey_roots());
  part(cms::rescan_loaders, prices::rescan_class_data, {});
  part(cms::rescan_classes, prices::rescan_class_data, {});
}

void Cms::finish_marking() {
  {
    const Phase phase{vm_, cycle_.id, cms::references};
    marker_.process_references();
  }
  if (unloads_classes_) {
    const auto scrub = [&, metadata = vm_.heap.metaspace.usage().total().used](auto name, const Price& price) {
      const Phase phase{vm_, cycle_.id, name};
      vm_.spend(price, {.bytes = metadata});
    };
    unload_classes(vm_, marker_);
    scrub(cms::unload_classes, prices::unload_at_remark);
    scrub(cms::scrub_symbols, prices::scrub_symbols);
    scrub(cms::scrub_strings, prices::scrub_strings);
  }
  marker_.end();
  // A dead object may refer to what has been swept already, so no scavenge may scan it.
  old_to_young_.cards.forget_if([&](ObjectId holder) { return !marker_.is_marked(holder); });
  keep_reserve();
  old_.begin_sweep();
}

void Cms::collect(Cause cause) {
  if (is_explicit(cause) && vm_.config.flags.on(flags::ExplicitGCInvokesConcurrent)) return collect_concurrently(cause);
  Classic::collect(cause);
}

// The caller waits for a whole new cycle, but other threads do not.
void Cms::collect_concurrently(Cause cause) {
  {
    const Safepoint safepoint{vm_, "GenCollectFullConcurrent"};
    collect_young(cause, 0);
  }
  trigger_.is_requested = is_awaited_ = true;
  return_to_duty_if_due();
  if (stage_ <= Stage::idle) rest();
  vm_.wait_for([&] { return stage_ == Stage::idle && !trigger_.is_requested; });
  is_awaited_ = false;
}

bool Cms::start_cycle_for_metaspace() {
  trigger_.metaspace_is_full = vm_.config.flags.on(flags::CMSClassUnloadingEnabled);
  return trigger_.metaspace_is_full;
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
    vm_.note(is_from_outside(cause) ? cms::mode_interrupted : cms::mode_failure,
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
  return is_explicit(cause) || scavenge_would_fail_ || !promotion_is_safe() ||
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
    vm_.spend(prices::free_list_sweep,
              old_.sweep(UINT64_MAX, [&](ObjectId object) { return marker_.is_marked(object); }));
    after_sweep();
  }
  vm_.moment.clock.spend(clear_marks());
}

void Cms::mark_sweep_compact(GcId id, Effort effort) {
  marker_.end();
  vm_.act({ObjectAction::whitened});
  const std::array<SpaceToCompact, 4> spaces{{old_.to_compact(), {young_.eden}, {young_.from}, {young_.to}}};
  mark_compact(vm_, id, spaces, effort == Effort::usual ? SoftReferences::by_age : SoftReferences::clear_all);
  old_.list_gaps();

  if (young_.from.empty() && !young_.to.empty()) young_.flip_survivors();
  old_to_young_.rebuild(old_.objects(), young_.used() == 0);
  trigger_.on_compaction();
}

}  // namespace gcsim
