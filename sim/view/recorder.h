#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/explain/tally.h"
#include "sim/log/output.h"
#include "sim/view/budget.h"
#include "sim/view/film.h"
#include "sim/view/painter.h"
#include "sim/view/timeline.h"

namespace gcsim::view {

/// Cuts a run into steps. It is the log's output too, and hears each event after the log's writers.
class Recorder : public Listener, public Output {
 public:
  Recorder(const Setup& setup, const Scenario& scenario, std::set<GcId> named);

  void write(std::string_view text) override { log_ += text; }

  using Listener::on;
  void on(const RunStarted& run) override;
  void on(const MainStarted& main) override;
  void on(const RunEnded& end) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const PauseBegan& begun) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& begun) override;
  void on(const PhaseEnded& ended) override;
  void on(const Decision& decision) override;
  void on(const TenuringChosen& chosen) override { painter_.add(chosen); }
  void on(const Printed& printed) override;
  void on(const Said& said) override;
  void on(const OutOfMemoryThrown& error) override;
  void on(const ObjectAction& action) override;
  bool watches_objects() const override;
  bool wants_to_stop() const override { return budget_.is_exhausted(); }

  /// The run has thrown, and its heap is gone. The first paragraph is the last step's title.
  void break_off(std::span<const Text> story);
  /// Writes the index of the run, and returns its reels.
  std::vector<std::string> finish(Fields& index);

  const Narrators& narrators() const { return narrators_; }

 private:
  /// A pause or a phase that is under way.
  struct Episode {
    std::string_view name;
    Text title;
    Budget::Grant grant;
    std::size_t first_step = 0;
    std::vector<KeptDecision> decisions;
    bool told_of_jvm = false;
  };

  const Moment& moment() const { return narrators_.english.moment(); }
  std::size_t records() const { return narrators_.english.heap().objects.count(); }
  /// The innermost pause, or else the latest concurrent phase.
  Episode* episode();
  Text heading(GcId id, const Text& title) const;

  /// Gives the step its moment, its scene and the decisions that wait to be told.
  void add(Step step, const ObjectAction* action = nullptr);
  void paint(Step& step, std::size_t index, const ObjectAction* action);
  void tell(std::vector<Note>& notes, std::span<const KeptDecision> decisions) const;
  void tell_left_out(std::vector<Note>& notes, const Budget::Grant& grant) const;

  // In recorder_actions.cpp.
  void hear_program(const ObjectAction& action);
  void hear_collector(const ObjectAction& action, Episode& episode);
  SiteId site_of(const ObjectAction& action) const;
  Note sentence(const ObjectAction& action) const;

  Narrators narrators_;
  Labels labels_;
  mutable Census census_;  ///< Learns in `watches_objects` whether it will hear the actions.
  Painter painter_;
  Timeline timeline_;
  Budget budget_;
  Film film_;

  std::string log_;
  std::vector<KeptDecision> decisions_;
  std::vector<Note> asides_;
  std::vector<Episode> pauses_;
  std::vector<Episode> phases_;  ///< Of the pauses.
  std::vector<Episode> concurrent_;
  Usage heap_before_pause_;
  bool last_scene_was_in_pause_ = false;
  ObjectId newborn_ = null;
  std::uint32_t newborn_line_ = 0;
  std::optional<std::size_t> newborn_step_;
};

}  // namespace gcsim::view
