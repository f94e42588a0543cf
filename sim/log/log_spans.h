#pragma once

#include <optional>
#include <vector>

#include "sim/events/listener.h"
#include "sim/log/log_stream.h"

namespace gcsim {

/// The lines of a log that one event has. Both are none if it wrote nothing.
struct LogSpan {
  LogPosition first;
  LogPosition last;
  std::optional<Bytes> given_before;  ///< For `LogFilter::annotate`. A filter may have dropped all the text.

  /// Both spans, and the lines between them.
  LogSpan through(const LogSpan& later) const;
};

/// Finds the lines of pauses and concurrent phases. It must hear each event before the log's writer does.
///
/// A pause has all that is written while it lasts. A concurrent phase has what its own beginning and end write, and the
/// lines between the two.
class LogSpans final : public Listener {
 public:
  explicit LogSpans(const LogStream& log) : log_{log} {}

  using Listener::on;
  void on(const PauseBegan& /*began*/) override { pauses_.push_back(mark()); }
  void on(const PhaseBegan& /*began*/) override { before_event_ = mark(); }
  void on(const PhaseEnded& /*ended*/) override { before_event_ = mark(); }

  // Call these once the writer has heard the event.
  LogSpan end_pause();
  LogSpan of_phase_event() const { return since(before_event_); }

 private:
  struct Mark {
    LogPosition next;
    Bytes written = 0;
    Bytes given = 0;
  };

  Mark mark() const { return {log_.next(), log_.bytes(), log_.bytes_given()}; }
  LogSpan since(const Mark& start) const;

  const LogStream& log_;
  std::vector<Mark> pauses_;
  Mark before_event_;
};

}  // namespace gcsim
