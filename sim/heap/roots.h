#pragma once

#include <span>
#include <vector>

#include "sim/heap/object.h"

namespace gcsim {

/// An index into `Roots::stack`.
using RootIndex = std::uint32_t;
inline constexpr RootIndex no_root = UINT32_MAX;

struct Roots {
  /// An object whose `finalize` method has yet to run.
  struct Finalizable {
    ObjectId finalizer;
    RootIndex rescuer;  ///< Where that method stores the object.
  };

  ObjectList jvm;                    ///< The JVM's own classes and tables.
  ObjectList stack;                  ///< The scenario's variables by their index, then temporaries.
  std::size_t locals_of_main = 0;    ///< So many at the start of `stack`.
  std::size_t class_data = 0;        ///< So many at the end of `jvm` are its classes.
  RootIndex static_field = no_root;  ///< It stands for a field of the program's `Class` object.
  std::vector<Finalizable> finalizable;
  bool finalizers_are_waiting = false;

  ObjectId in_static_field() const { return static_field < stack.size() ? stack[static_field] : null; }

  /// In the order that collectors scan them, with inner frames before outer ones. Null roots are left out.
  template <class Visit>
  void for_each(Visit visit) const {
    const std::span<const ObjectId> own = jvm;
    const std::span<const ObjectId> frames = stack;
    for (const auto list : {own.last(class_data), frames.subspan(locals_of_main), frames.first(locals_of_main),
                            own.first(own.size() - class_data)}) {
      for (const ObjectId id : list) {
        if (id != null) visit(id);
      }
    }
    for (const Finalizable& entry : finalizable) visit(entry.finalizer);
  }
};

}  // namespace gcsim
