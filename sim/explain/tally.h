#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/explain/margin.h"
#include "sim/explain/narrator.h"

namespace gcsim {

/// A decision that outlives its event. Names are literals, so only the figures need copying.
struct KeptDecision {
  explicit KeptDecision(const Decision& decision)
      : rule{decision.rule},
        comparison{decision.comparison},
        figures{decision.figures.begin(), decision.figures.end()} {}
  Decision decision() const { return {rule, comparison, figures}; }

  std::string_view rule;
  std::optional<Comparison> comparison;
  std::vector<Figure> figures;
};

/// Counts the kinds of pause and decision, to tell what is new and to sum up a long run.
class Tally {
 public:
  struct Rule {
    KeptDecision first;
    GcId first_id = 0;
    std::uint64_t count = 0;
    std::vector<std::uint32_t> lines_told;  ///< Where it was told outside a pause.
    bool flag_was_told = false;
  };

  /// `id` is the collection that is under way, or else the next.
  Rule& count(const Decision& decision, GcId id);
  /// Returns whether it is the first of its kind, cause and success.
  bool count(const PauseRecord& ended);
  bool has_seen(const PauseRecord& begun) const;

  std::string summary(const Narrator& narrator, const Margin& margin) const;

 private:
  struct Pauses {
    PauseRecord first;
    std::uint64_t count = 0;
    Nanos total = 0;
    Nanos longest = 0;
    GcId longest_id = 0;
  };

  std::vector<Pauses> pauses_;
  std::map<std::pair<std::string_view, bool>, Rule> rules_;
};

}  // namespace gcsim
