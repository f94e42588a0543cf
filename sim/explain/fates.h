#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/explain/margin.h"
#include "sim/explain/store_history.h"

namespace gcsim {

/// What became of the objects during one pause or phase, by the line that made them, and why.
class Fates {
 public:
  /// Which of the objects that nothing happened to are worth a mention.
  enum class Bystanders : std::uint8_t { none, garbage, all };

  /// Unless `in_depth`, a report has fewer rows, and is left out if an earlier one told the same of the same lines.
  Fates(const Narrator& narrator, const Margin& margin, bool in_depth)
      : narrator_{narrator}, margin_{margin}, in_depth_{in_depth} {}

  /// Forgets all so far. The areas tell where objects come from.
  void begin(std::vector<Area> areas = {});
  /// With a history, it can say how each dead object was lost.
  void add(const ObjectAction& action, const StoreHistory* history);
  void add(const GarbageFreed& garbage);
  bool empty() const { return groups_.empty() && !has_moves_; }
  /// Whether anything was freed or moved.
  bool changed_heap() const { return has_moves_ || groups_.size() > groups_.count({Fate::cleared}); }

  /// This traces the heap if objects have moved, or for bystanders. Afterwards it begins anew.
  std::string report(Bystanders bystanders, const StoreHistory* history);

 private:
  enum class Fate : std::uint8_t {
    moved,
    copied_again,
    moved_within,
    stayed,
    in_place,
    kept_dead,
    cleared,
    freed,
    dead_in_place
  };

  struct Move {
    bool happened = false;
    bool found_room = false;
    std::string_view why;
    Address from = 0;
  };

  /// Objects with the same fate for the same reason.
  struct Heading {
    Fate fate;
    std::string_view why;
    std::string from;
    std::string to;
    auto operator<=>(const Heading&) const = default;  // NOLINT(modernize-use-nullptr): it has no pointer.
  };

  struct Members {
    std::uint64_t count = 0;
    Bytes size = 0;
    bool has_record = false;
    unsigned age = 0;  ///< Of the oldest, in a survivor space.
    bool ages_differ = false;
    std::string note;  ///< About the first of them.
  };

  struct Group {
    std::string reason;
    std::map<SiteId, Members> sites;
  };

  struct Census;

  /// Returns the members if this is the first of its site, which then wants a note.
  Members* count(Group& group, ObjectId id);
  void take_census(Bystanders bystanders, const StoreHistory* history);
  std::vector<Margin::Row> rows(const Group& group) const;
  bool is_news();

  const Narrator& narrator_;
  const Margin& margin_;
  bool in_depth_;
  std::set<std::string> told_;
  std::vector<Area> before_;
  SideArray<Move> moves_;
  bool has_moves_ = false;
  std::map<Heading, Group> groups_;
};

}  // namespace gcsim
