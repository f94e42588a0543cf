#pragma once

#include <array>
#include <optional>
#include <vector>

#include "collectors/shared/references.h"
#include "collectors/zgc/forwarding.h"
#include "collectors/zgc/pages.h"

namespace gcsim::zgc {

/// Finds the live objects of the pages from before mark start, and heals every reference in them on the way.
class Marking final : public Tracer {
 public:
  /// Soft, weak, final and phantom.
  using ReferenceCounts = std::array<std::uint64_t, 4>;

  Marking(Vm& vm, Pages& pages, Colours& colours, Forwarding& forwarding)
      : vm_{vm}, pages_{pages}, colours_{colours}, forwarding_{forwarding} {}

  void begin(SoftReferences policy);
  /// The object was found through `holder` or, if that is null, a root.
  void grey(ObjectId id, ObjectId holder);
  bool has_work() const { return !grey_.empty(); }
  /// Looks at about that many objects and slots.
  Work scan(std::uint64_t steps);
  Work process_references();

  bool is_live(ObjectId id) const override { return marks_[id] != 0 || pages_.at(vm_.heap[id].address).is_new; }
  void keep_alive(ObjectId id) override;

  /// Frees the records of the page's dead objects, and drops the marks of the rest. The memory stays in use.
  void forget_garbage(Page& page);

  Bytes live() const { return live_; }
  const ReferenceCounts& encountered() const { return encountered_; }

 private:
  struct Task {
    ObjectId id;
    std::uint32_t next_slot;  ///< A long array is scanned in parts.
  };

  void count_as_live(const Object& object, Work& work);
  bool leaves_referent(ObjectId reference);
  void follow(ObjectId id, std::uint32_t first, std::uint32_t end);

  Vm& vm_;
  Pages& pages_;
  Colours& colours_;
  Forwarding& forwarding_;
  SideArray<std::uint8_t> marks_;
  std::vector<Task> grey_;
  std::optional<References> references_;
  ObjectList discovered_;
  ReferenceCounts encountered_{};
  Work reviving_;
  Bytes live_ = 0;
  Address last_visited_ = 0;
};

}  // namespace gcsim::zgc
