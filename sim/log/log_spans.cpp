#include "sim/log/log_spans.h"

#include <algorithm>

namespace gcsim {

LogSpan LogSpans::since(const Mark& start) const {
  if (log_.bytes() == start.written) return {.given_before = start.given};
  return {start.next, log_.last(), start.given};
}

LogSpan LogSpans::end_pause() {
  const LogSpan span = since(pauses_.back());
  pauses_.pop_back();
  return span;
}

void LogSpans::begin_concurrent(const PhaseRecord& phase) {
  phases_.push_back({phase.id, phase.name, since(before_event_)});
}

LogSpan LogSpans::end_concurrent(const PhaseRecord& phase) {
  LogSpan span = since(before_event_);
  const auto open =
      std::ranges::find_if(phases_, [&](const OpenPhase& one) { return one.id == phase.id && one.name == phase.name; });
  if (open == phases_.end()) return span;
  if (open->opening.first.line > 0) {
    span = {open->opening.first, span.last.line > 0 ? span.last : open->opening.last, open->opening.given_before};
  }
  phases_.erase(open);
  return span;
}

}  // namespace gcsim
