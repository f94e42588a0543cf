#pragma once

#include <set>
#include <string>
#include <variant>
#include <vector>

#include "sim/explain/tally.h"

namespace gcsim {

/// The events that will be told together under some lines of the log. Most passages of a long run are never told, so
/// nothing is put into words before `tell`.
class Passage {
 public:
  Passage(const Narrator& narrator, const Margin& margin) : narrator_{narrator}, margin_{margin} {}

  bool empty() const { return entries_.empty(); }
  void clear() { entries_.clear(); }

  void add(const Decision& decision, Tally::Rule& rule);
  /// The decisions so far become the reasons for an outermost pause.
  void add(const PauseRecord& begun);
  void add(const PhaseRecord& begun) { entries_.emplace_back(begun); }

  void end(const PauseRecord& outermost);
  /// Lines from the margin.
  void add(std::string lines) { entries_.emplace_back(std::move(lines)); }

  /// What is general is said once in a run, unless `in_depth`.
  std::string tell(bool in_depth);

 private:
  struct Decided {
    KeptDecision decision;
    Tally::Rule* rule;
  };
  struct Paused {
    PauseRecord pause;
    std::uint32_t line;
    bool has_reasons;
  };

  std::string tell(const Decided& decided);
  std::string tell(const Paused& paused);
  std::string tell(const PhaseRecord& phase);
  static std::string tell(const std::string& lines) { return lines; }
  std::string once(std::string sentence);

  const Narrator& narrator_;
  const Margin& margin_;
  std::vector<std::variant<Decided, Paused, PhaseRecord, std::string>> entries_;
  std::set<std::string> said_;
  std::optional<GcId> last_id_;
  bool in_depth_ = false;
};

}  // namespace gcsim
