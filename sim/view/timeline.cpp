#include "sim/view/timeline.h"

namespace gcsim::view {

void Timeline::on(const RunStarted& run) {
  moment_ = &run.moment;
  map_ = &run.map;
  sample(run.usage.total);
}

void Timeline::sample(const Usage& heap) {
  if (is_full()) return;
  Row row = row_of(moment_->clock.now(), heap.used, heap.capacity);
  if (samples_.empty() || samples_.back() != row) samples_.push_back(std::move(row));
}

void Timeline::on(const PauseBegan& begun) {
  if (open_pauses_++ == 0) sample(begun.pause.before.total);
}

void Timeline::on(const PauseEnded& ended) {
  const PauseRecord& pause = ended.pause;
  if (--open_pauses_ > 0 || is_full()) return;
  const Text title = narrators_.both([&](const Narrator& each) { return each.title(pause); });
  pauses_.push_back(row_of(pause.start, pause.duration, pause.threads, labels_.index_of(title), pause.id,
                           pause.encloses_full ? PauseKind::full : pause.kind, pause.before.total.used,
                           pause.after.total.used, pause.after.total.capacity));
  sample(pause.after.total);
}

void Timeline::on(const PhaseEnded& ended) {
  const PhaseRecord& phase = ended.phase;
  if (!phase.concurrent || is_full()) return;
  const Text title = narrators_.both([&](const Narrator& each) { return each.title(phase); });
  phases_.push_back(row_of(phase.start, phase.duration, phase.threads, labels_.index_of(title), phase.id));
  if (open_pauses_ > 0) return;
  // Between pauses the heap only grows, unless a phase frees something.
  const Usage heap = map_->usage().total;
  if (static_cast<std::int64_t>(heap.used) != samples_.back()[1]) sample(heap);
}

void Timeline::tie_last_pause(std::size_t first_step, std::size_t last_step) {
  for (const std::int64_t step : row_of(first_step, last_step)) pauses_.back().push_back(step);
}

void Timeline::write(Fields& json) const {
  json.begin_group("timeline");
  view::write(json, "samples", samples_);
  view::write(json, "pauses", pauses_);
  view::write(json, "phases", phases_);
  json.number("isCut", is_full() ? 1 : 0);
  json.end();
}

}  // namespace gcsim::view
