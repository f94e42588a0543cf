#include "sim/log/log_spans.h"

namespace gcsim {

LogSpan LogSpan::through(const LogSpan& later) const {
  return {first.line > 0 ? first : later.first, later.last.line > 0 ? later.last : last,
          given_before ? given_before : later.given_before};
}

LogSpan LogSpans::since(const Mark& start) const {
  if (log_.bytes_given() == start.given) return {};
  if (log_.bytes() == start.written) return {.given_before = start.given};
  return {start.next, log_.last(), start.given};
}

LogSpan LogSpans::end_pause() {
  const LogSpan span = since(pauses_.back());
  pauses_.pop_back();
  return span;
}

}  // namespace gcsim
