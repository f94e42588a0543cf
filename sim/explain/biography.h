#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/explain/explain.h"
#include "sim/explain/store_history.h"
#include "sim/explain/tally.h"
#include "sim/explain/transcript.h"

namespace gcsim {

/// `--follow NAME`: the life of the first object that each line puts in NAME, with the log of the pauses that matter to
/// it.
class Biography : public Listener {
 public:
  /// Throws `UserError` if the scenario has no such name.
  Biography(Narrator& narrator, Transcript& transcript, const ExplainOptions& options);

  using Listener::on;
  void on(const RunStarted& run) override { narrator_.begin(run); }
  void on(const SafepointEnded& /*safepoint*/) override { transcript_.discard(); }
  void on(const Printed& /*printed*/) override { transcript_.discard(); }
  void on(const PauseBegan& begun) override;
  void on(const PauseEnded& ended) override;
  void on(const PhaseBegan& begun) override;
  void on(const PhaseEnded& ended) override;
  void on(const Decision& decision) override;
  void on(const ObjectAction& action) override;
  bool watches_objects() const override { return !main_has_ended_ && (!subjects_.empty() || is_waiting()); }

  void conclude(const RunEnded& end);
  void break_off() { transcript_.flush(); }

 private:
  struct Subject {
    ObjectId id;
    bool was_touched = false;  ///< In the present pause.
    std::set<std::string> states_told;
    std::vector<Reachability::Link> path;  ///< The strong one that was last found.
  };

  bool is_waiting() const { return !unborn_sites_.empty() || !adding_lines_.empty() || variable_ != no_root; }
  Subject* find(ObjectId id);
  bool takes_first_object(const ObjectAction& store);
  void adopt(ObjectId id, bool is_newborn);
  void tell_store(const ObjectAction& action);
  bool has_lost_path(Subject& subject, const ObjectAction& store);
  void tell_fate(const ObjectAction& action);
  void tell_state(Subject& subject);
  void tell(const std::string& sentence);
  void flush();

  Narrator& narrator_;
  Transcript& transcript_;
  const Margin& margin_;
  std::string name_;
  StoreHistory history_;

  std::set<SiteId> unborn_sites_;
  RootIndex variable_ = no_root;  ///< If only `set` gives it objects, until it has.
  std::set<std::uint32_t> adding_lines_;
  std::set<SiteId> element_holders_;  ///< The arrays that those add to.
  std::set<SiteId> list_arrays_;
  ObjectId unfinished_array_ = null;  ///< A list that grows is copying its elements to it, which is no news.
  std::vector<Subject> subjects_;
  bool has_adopted_ = false;
  bool main_has_ended_ = false;
  std::uint64_t stores_told_ = 0;
  std::uint64_t records_traced_ = 0;

  std::vector<KeptDecision> recent_decisions_;  ///< Those that may have placed a newborn object.
  std::string pause_heading_;
  std::string pause_kind_;
  std::vector<PhaseRecord> concurrent_phases_;
  std::string last_heading_;
  std::string untold_;
};

}  // namespace gcsim
