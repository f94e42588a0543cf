#include "tools/gcsim/signals.h"

#include <atomic>
#include <csignal>
#include <ctime>

#include "sim/events/listener.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

std::atomic<int> interrupt = 0;
std::atomic<bool> closed_pipe = false;

std::atomic<std::time_t> interrupted_at = 0;

/// A later Ctrl-C ends the process at once. One that comes straight away does not: `timeout` sends each signal twice.
void note_interrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  if (interrupt.exchange(signal) == 0) interrupted_at = now;
  if (interrupted_at != 0 && now - interrupted_at > 1) obey_interrupt();
}

struct StopOnSignal : Listener {
  bool wants_to_stop() const override { return was_signalled(); }
};

}  // namespace

void survive_failed_writes() {
  std::signal(SIGPIPE, [](int) { closed_pipe = true; });
  std::signal(SIGXFSZ, SIG_IGN);
}

Listener& stop_on_signal() {
  static StopOnSignal listener;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (interrupt == 0 && std::signal(signal, note_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  return listener;
}

bool was_signalled() { return interrupt != 0 || closed_pipe; }

bool pipe_was_closed() { return closed_pipe; }

void obey_interrupt() {
  if (interrupt == 0) return;
  std::signal(interrupt, SIG_DFL);
  std::raise(interrupt);
}

}  // namespace gcsim::cli
