#pragma once

#include <deque>
#include <memory>
#include <queue>
#include <vector>

#include "sim/run/frame.h"
#include "sim/run/service.h"

namespace gcsim {

struct ProgramThread {
  unsigned number = 0;
  Frame frame;
  std::vector<Frame> outer_frames;

  // A step that is under way.
  std::uint64_t objects_made = 0;
  std::unique_ptr<ServicePhase> service;

  std::uint64_t steps = 0;       ///< Taken so far.
  std::uint64_t idle_since = 0;  ///< The last step that allocated, printed or took time.
};

/// Gives the threads their turns: the one that is due first and, among equals, the one that has waited longest.
class Scheduler {
 public:
  struct Turn {
    Nanos time;
    std::uint64_t ticket;
    ProgramThread* thread;
    bool is_busy;  ///< It was interrupted, and did not go to sleep.

    bool operator<(const Turn& other) const { return time != other.time ? time > other.time : ticket > other.ticket; }
  };

  /// Numbers are used again, and the first thread gets 0.
  ProgramThread& create() {
    if (ended_.empty()) return threads_.emplace_back(ProgramThread{static_cast<unsigned>(threads_.size())});
    ProgramThread& thread = *ended_.back();
    ended_.pop_back();
    return thread;
  }

  void end(ProgramThread& thread) {
    thread = {thread.number};
    ended_.push_back(&thread);
  }

  void enqueue(ProgramThread& thread, Nanos time, bool is_busy) {
    queue_.push({time, tickets_++, &thread, is_busy});
    busy_ += is_busy ? 1 : 0;
  }

  bool has_turns() const { return !queue_.empty(); }

  Turn next_turn() {
    const Turn turn = queue_.top();
    queue_.pop();
    busy_ -= turn.is_busy ? 1 : 0;
    return turn;
  }

  std::size_t alive() const { return threads_.size() - ended_.size(); }
  unsigned waiting_for_cpu() const { return busy_; }

 private:
  std::deque<ProgramThread> threads_;
  std::vector<ProgramThread*> ended_;
  std::priority_queue<Turn> queue_;
  std::uint64_t tickets_ = 0;
  unsigned busy_ = 0;
};

}  // namespace gcsim
