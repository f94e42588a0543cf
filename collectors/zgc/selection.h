#pragma once

#include <deque>
#include <vector>

#include "collectors/zgc/events.h"
#include "collectors/zgc/marking.h"

namespace gcsim::zgc {

struct Selection {
  std::vector<Page*> relocation_set;  ///< Medium pages first, and of each type the emptiest first.
  std::deque<Page*> empty;            ///< Nothing in them was marked.
  PageTallies tallies;
  Bytes forwarding_tables = 0;
  std::uint64_t objects = 0;  ///< That will move.
};

/// Frees the records of dead objects, and chooses the pages that are worth emptying.
Selection select_pages(Vm& vm, Pages& pages, Marking& marking);

}  // namespace gcsim::zgc
