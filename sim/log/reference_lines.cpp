#include "sim/log/reference_lines.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "sim/log/hotspot_writer.h"

namespace gcsim {
namespace {

enum ListIndex : std::uint8_t { soft, weak, final, phantom };

struct ReferencePhase {
  std::string_view title;
  std::string_view name;  ///< Where phases have names. The first has none, because it was dropped.
  std::vector<ListIndex> lists;
  bool revives;
};

std::array<ReferencePhase, 4> reference_phases() {
  return {{{"Reconsider SoftReferences", "", {soft}, true},
           {"Notify Soft/WeakReferences", "SoftWeakFinalRefsPhase", {soft, weak, final}, false},
           {"Notify and keep alive finalizable", "KeepAliveFinalRefsPhase", {final}, true},
           {"Notify PhantomReferences", "PhantomRefsPhase", {phantom}, false}}};
}

class ReferenceLines {
 public:
  ReferenceLines(const ReferencesProcessed& references, const LogProfile& profile, GcId id)
      : lists_{references.lists}, profile_{profile}, id_{id} {}

  void print_notes(const UnifiedLog::Channel& out) const {
    for (std::size_t i = first_phase(); i < phases_.size(); ++i) {
      const ReferencePhase& phase = phases_[i];
      if (has_work(phase)) {
        if (!profile_.references_name_their_queues) continue;
        out(id_, "ReferenceProcessor::execute queues: 1, RefProcThreadModel::Single, marks_oops_alive: {}",
            phase.revives);
      } else if (profile_.references_have_named_phases) {
        out(id_, "Skipped {} of Reference Processing: no references", phase.name);
      } else if (profile_.references_name_their_queues) {
        out(id_, "Skipped phase {} of Reference Processing: no references", i + 1);
      } else {
        out(id_, "Skipped phase{} of Reference Processing due to unavailable references", i + 1);
      }
    }
  }

  void print_times(const UnifiedLog::Channel& out) const {
    out(id_, "Reference Processing: {}", time_of({soft, weak, final, phantom}));
    for (std::size_t i = first_phase(); i < phases_.size(); ++i) {
      const ReferencePhase& phase = phases_[i];
      // A list's time is all booked to the phase that notifies it.
      const std::string total = time_of(phase.revives || !has_work(phase) ? std::vector<ListIndex>{} : phase.lists);
      out(id_, "  {}: {}", phase.title, total);
      for (const ListIndex list : phase.lists) {
        out(id_, "    {}Ref: {}", reference_kinds[list],
            !has_work(phase) ? "skipped"
            : phase.revives  ? total
                             : time_of({list}));
      }
      if (phase.lists.size() > 1) out(id_, "    Total: {}", has_work(phase) ? total : "skipped");
    }
  }

  // Before JDK 21, "Cleared" counts the references that left the list because their referents were alive.
  void print_counts(const UnifiedLog::Channel& out) const {
    for (std::size_t i = 0; i < lists_.size(); ++i) {
      const std::uint64_t found = lists_[i].discovered;
      const std::uint64_t dropped = excess(found, lists_[i].cleared);
      if (profile_.references_have_named_phases) {
        out(id_, "  {}Reference Discovered: {}, Dropped: {}, Processed: {}", reference_kinds[i], found, dropped,
            found - dropped);
      } else {
        out.lines(id_, fmt::format("  {}Reference:\n    Discovered: {}\n    Cleared: {}\n", reference_kinds[i], found,
                                   dropped));
      }
    }
  }

 private:
  std::size_t first_phase() const { return profile_.references_have_named_phases ? 1 : 0; }

  bool has_work(const ReferencePhase& phase) const {
    return std::ranges::any_of(phase.lists, [&](ListIndex list) { return lists_[list].discovered > 0; });
  }

  std::string time_of(const std::vector<ListIndex>& lists) const {
    Nanos time = 0;
    for (const ListIndex list : lists) time += lists_[list].duration;
    return text::millis(time, 1) + "ms";
  }

  const std::array<ReferencePhase, 4> phases_ = reference_phases();
  const std::array<ReferencesProcessed::List, 4>& lists_;
  const LogProfile& profile_;
  GcId id_;
};

}  // namespace

void print_reference_processing(const ReferencesProcessed& references, const LogProfile& profile, GcId id,
                                const UnifiedLog::Channel& notes, const UnifiedLog::Channel& table) {
  const ReferenceLines lines{references, profile, id};
  lines.print_notes(notes);
  lines.print_times(table);
  lines.print_counts(table);
}

}  // namespace gcsim
