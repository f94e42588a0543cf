#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/heap/heap.h"

namespace gcsim {

class Mutator;

/// A full tree whose nodes lie side by side in the order of birth: a parent, and then each of its subtrees.
struct Subtree {
  Shape node;
  std::uint64_t nodes = 0;
  Address address = 0;
  ObjectList* residents = nullptr;
};

/// Makes the records, at the end of the residents, and returns the root.
ObjectId create_subtree(ObjectTable& objects, const Subtree& subtree);

/// Subtrees that have their room in the heap but no records yet, and so are null in their parents. Most trees die
/// before a step or a collector looks inside, and never get any. Only roots may refer to such a tree.
class FoldedSubtrees {
 public:
  explicit FoldedSubtrees(Mutator& mutator) : mutator_{mutator} {}

  /// A node with a record, in the tree that is being built.
  void add_node(ObjectId node) { growing_.push_back(node); }
  void fold(ObjectId parent, std::uint32_t slot, const Subtree& subtree);
  void end_tree();

  /// Before a step uses the slot.
  void unfold(ObjectId parent, std::uint32_t slot);
  /// Before the world stops. What neither a root nor an old node leads to is garbage without a record.
  void unfold_the_living();

 private:
  using TreeNumber = std::uint64_t;
  using Slot = std::pair<ObjectId, std::uint32_t>;

  struct Fold {
    Subtree subtree;
    TreeNumber tree = 0;
  };

  void unfold(Slot slot, const Subtree& subtree);

  Mutator& mutator_;
  std::map<Slot, Fold> folds_;
  TreeNumber tree_ = 0;  ///< The one being built.
  ObjectList growing_;
  std::unordered_map<ObjectId, TreeNumber> tree_of_;  ///< For the trees completed since the world last stopped.
  std::set<TreeNumber> partly_old_;                   ///< Of those.
};

}  // namespace gcsim
