// How many passes a recipe may run. program_recipe_writer.cpp makes one, and program_recipe_runner.cpp follows it.
#include "sim/run/program_recipe.h"

#include <algorithm>

#include "sim/run/program_places.h"

namespace gcsim {

void Recipe::refuse_too_many(std::uint64_t passes) const {
  if (keeps_every_pass_) data_->refuse_too_many(passes, {.size = most_.bytes_with_records});
}

std::uint64_t Recipe::run(std::uint64_t passes, const Step*& at) {
  if (bundle_) return run_bundled(passes);
  at_ = &at;
  std::uint64_t done = 0;
  // The pass that is left to the steps fits too, so no collection finds a variable out of date.
  for (std::uint64_t fitting = 0; (fitting = std::min(passes - done, passes_that_fit())) > 1; done += fitting - 1) {
    run_passes(fitting - 1);
  }
  return done;
}

std::uint64_t Recipe::passes_that_fit() const {
  std::uint64_t passes = data_->heap_.tlabs.current.room() / most_.bytes;
  for (const auto& [list, slots] : most_.list_slots) passes = std::min(passes, data_->room_in(list) / slots);
  return passes;
}

// A pass that refills the TLAB or ends the loop goes object by object, so collections come at the very same point.
[[gnu::flatten]] std::uint64_t Recipe::run_bundled(std::uint64_t passes) const {
  Mutator& mutator = data_->mutator_;
  const Bundle& bundle = *bundle_;
  const Tlab& tlab = data_->heap_.tlabs.current;
  mutator.at_line(bundle.line);
  Bytes owed = 0;
  std::uint64_t done = 0;
  for (; done + 1 < passes && tlab.room() >= owed + most_.bytes && data_->room_in(bundle.collection) > 0; ++done) {
    const std::uint64_t members = (owed + bundle.kept) / bundle.member.size;
    owed = owed + bundle.kept - members * bundle.member.size;
    data_->collect_into(bundle.collection, [&] { return mutator.allocate_in_tlab(bundle.member, members); });
    if (bundle.garbage.size > 0) mutator.allocate_garbage(bundle.garbage);
  }
  if (owed > 0) mutator.allocate_garbage({.size = owed, .site = bundle.member.site});
  return done;
}

}  // namespace gcsim
