#pragma once

#include <algorithm>
#include <vector>

#include "sim/events/events.h"

namespace gcsim {

/// Override what you need, and write `using Listener::on;` for the rest. An event is valid only during the call.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void on(const RunStarted&) {}
  virtual void on(const MainStarted&) {}
  virtual void on(const RunEnded&) {}
  virtual void on(const SafepointBegan&) {}
  virtual void on(const SafepointEnded&) {}
  virtual void on(const PauseBegan&) {}
  virtual void on(const PauseEnded&) {}
  virtual void on(const PhaseBegan&) {}
  virtual void on(const PhaseEnded&) {}
  virtual void on(const Decision&) {}
  virtual void on(const TenuringChosen&) {}
  virtual void on(const ReferencesProcessed&) {}
  virtual void on(const Printed&) {}
  virtual void on(const Said&) {}
  virtual void on(const OutOfMemoryThrown&) {}
  virtual void on(const ObjectAction&) {}
  virtual void on(const GarbageFreed&) {}
  virtual void on(const Detail&) {}

  /// Asked again after each pause begins or ends, and now and then between pauses.
  virtual bool watches_objects() const { return false; }
  /// Asked between collections. The run then ends as if `main` had returned.
  virtual bool wants_to_stop() const { return false; }
};

/// Hands each event to every listener, in the order in which they were added.
class Events {
 public:
  void add(Listener& listener) { listeners_.push_back(&listener); }

  template <class Event>
  void emit(const Event& event) {
    for (Listener* listener : listeners_) listener->on(event);
    polls_until_asking_ = 0;
  }

  bool watched() const { return watched_; }
  void ask_who_watches() { watched_ = std::ranges::any_of(listeners_, &Listener::watches_objects); }
  /// Returns whether to ask the listeners at this poll. Without an event, only a signal or the clock changes their
  /// minds.
  bool count_poll() {
    if (polls_until_asking_-- > 0) return false;
    polls_until_asking_ = quiet_polls;
    return true;
  }
  bool stop_wanted() const { return std::ranges::any_of(listeners_, &Listener::wants_to_stop); }

 private:
  static constexpr int quiet_polls = 15;

  bool watched_ = false;
  int polls_until_asking_ = 0;
  std::vector<Listener*> listeners_;
};

}  // namespace gcsim
