#pragma once

#include <vector>

#include "collectors/zgc/forwarding.h"
#include "collectors/zgc/selection.h"

namespace gcsim::zgc {

/// Empties the pages of the relocation set. The workers take them in order, and the program moves whatever it reaches
/// first.
class Relocation {
 public:
  Relocation(Vm& vm, const Settings& settings, Pages& pages, Colours& colours, Forwarding& forwarding)
      : vm_{vm}, settings_{settings}, pages_{pages}, colours_{colours}, forwarding_{forwarding} {}

  void begin(Selection& selection, unsigned workers);

  bool must_move(ObjectId id) const { return pages_.at(vm_.heap[id].address).chosen; }
  void move_root(ObjectId id);
  /// Returns false if there is no room, and the program must wait for the workers.
  bool move_for_program(ObjectId id);

  bool has_work() const { return next_ < selection_->relocation_set.size(); }
  /// Moves up to that many objects of the next page.
  void move_some(std::uint64_t steps);
  /// Frees the next page if nothing is left in it, and returns whether it did.
  bool release_emptied_page();

  /// What has been done since the last call.
  Work take_work();
  Bytes moved_by_program() const { return moved_by_program_; }

 private:
  void evacuate(Page& page, std::uint64_t steps);
  bool copy(ObjectId id, Purpose purpose, std::string_view why);
  void move(ObjectId id, Page& to, std::string_view why);
  void compact_in_place(Page& page);
  void leave_in_place(Page& page);
  void give_up_on(Page& page);
  unsigned worker() const { return static_cast<unsigned>(next_ % workers_); }

  Vm& vm_;
  const Settings& settings_;
  Pages& pages_;
  Colours& colours_;
  Forwarding& forwarding_;
  Selection* selection_ = nullptr;
  std::size_t next_ = 0;
  unsigned workers_ = 1;
  Work work_;
  Bytes moved_by_program_ = 0;
};

}  // namespace gcsim::zgc
