#pragma once

#include <map>
#include <set>

#include "sim/explain/explain.h"
#include "sim/explain/fates.h"
#include "sim/explain/passage.h"
#include "sim/explain/picture.h"
#include "sim/explain/transcript.h"

namespace gcsim {

/// Decides what of a run is worth telling, and where in the log it goes. It hears each event after the log's writers.
///
/// A pause is told after its last line, together with the decisions that led to it. What happens between pauses is told
/// as soon as the program has moved on. Single objects are watched only while they are few.
class Commentary : public Listener {
 public:
  Commentary(Narrator& narrator, Transcript& transcript, const ExplainOptions& options);

  using Listener::on;
  void on(const RunStarted& run) override { narrator_.begin(run); }
  void on(const MainStarted& main) override;
  void on(const SafepointBegan& safepoint) override;
  void on(const SafepointEnded& safepoint) override;
  void on(const PauseBegan& begun) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& begun) override;
  void on(const PhaseEnded& ended) override;
  void on(const Decision& decision) override;
  void on(const Printed& printed) override;
  void on(const Said& said) override;
  void on(const OutOfMemoryThrown& error) override;
  void on(const ObjectAction& action) override;
  void on(const GarbageFreed& garbage) override;
  void on(const Detail& detail) override;
  void on(const RunEnded& end) override;
  bool watches_objects() const override;

  /// After the run, whose heap is gone by then.
  void conclude(const RunEnded& end);
  /// The run has thrown.
  void break_off();

 private:
  const StoreHistory* history() const { return actions_left_ > 0 ? &history_ : nullptr; }
  std::string say(std::string_view key, const Words& words = {}) const { return narrator_.catalogue().say(key, words); }
  bool is_chosen(GcId id) const { return options_.gc == id; }

  void catch_up();
  void pass_log_on(bool is_of_chosen_gc = false);
  void tell_passage(bool has_heading);
  void begin_outer_pause(const PauseRecord& pause);
  /// Null unless what happens now will be told.
  Fates* fates_in_use();
  std::string report_fates(Fates::Bystanders bystanders);

  void notice_allocation(ObjectId id);
  void tell_what_is_left(std::string_view sentence, bool is_error);

  Narrator& narrator_;
  Transcript& transcript_;
  const ExplainOptions& options_;
  const Margin& margin_;
  std::string chosen_tag_;  ///< "GC(3) "
  Tally tally_;
  StoreHistory history_;
  Fates fates_in_pause_;
  Fates fates_between_pauses_;

  Pictures pictures_;

  Passage passage_;
  bool is_worth_telling_ = false;
  bool passage_is_programs_ = true;  ///< Otherwise the collector's own thread decided.
  Nanos passage_time_ = 0;
  std::uint32_t passage_line_ = 0;

  bool is_stopped_ = false;
  bool told_last_pause_ = false;
  std::vector<GcId> open_pauses_;
  bool watches_pause_ = false;
  std::vector<Area> areas_before_;
  std::size_t area_count_ = 0;
  unsigned concurrent_phases_ = 0;
  unsigned in_chosen_phase_ = 0;
  GcId next_id_ = 0;

  // The budgets that keep a long run quick.
  std::int64_t actions_left_;
  std::int64_t records_left_;

  std::uint64_t pauses_ = 0;
  std::optional<std::uint64_t> pauses_at_error_;
  std::vector<GcId> told_ids_;
  bool has_skipped_ = false;
  std::set<std::string_view> phases_told_;
  std::set<SiteId> sites_noticed_;
  std::map<std::pair<std::string_view, std::uint32_t>, unsigned> repeats_;
  std::string farewell_;
};

}  // namespace gcsim
