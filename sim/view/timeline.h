#pragma once

#include <vector>

#include "sim/events/listener.h"
#include "sim/view/scene.h"
#include "sim/view/text.h"

namespace gcsim::view {

/// What the charts show of a run: its pauses, its concurrent phases and the heap's use.
class Timeline : public Listener {
 public:
  /// It stops recording after `most_rows`.
  Timeline(const Narrators& narrators, Labels& labels, std::size_t most_rows = SIZE_MAX)
      : narrators_{narrators}, labels_{labels}, most_rows_{most_rows} {}

  using Listener::on;
  void on(const RunStarted& run) override;
  void on(const MainStarted& main) override { sample(main.usage.total); }
  void on(const PauseBegan& begun) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseEnded& ended) override;
  void on(const RunEnded& end) override { sample(end.usage.total); }

  void sample(const Usage& heap);
  /// Ties the outermost pause that ended last to the steps that show it.
  void tie_last_pause(std::size_t first_step, std::size_t last_step);
  void write(Fields& json) const;

 private:
  bool is_full() const { return samples_.size() + pauses_.size() + phases_.size() >= most_rows_; }

  const Narrators& narrators_;
  Labels& labels_;
  std::size_t most_rows_;
  const Moment* moment_ = nullptr;
  const HeapMap* map_ = nullptr;
  std::vector<Row> samples_;  ///< time, used, capacity
  std::vector<Row>
      pauses_;  ///< start, duration, threads, title, id, kind, before, after, capacity, first and last step
  std::vector<Row> phases_;  ///< start, duration, threads, title, id
  unsigned open_pauses_ = 0;
};

}  // namespace gcsim::view
