#include "collectors/zgc/selection.h"

#include <algorithm>
#include <array>
#include <bit>

#include "collectors/zgc/flags.h"

namespace gcsim::zgc {
namespace {

using namespace figures;

constexpr Bytes forwarding_entry = 8;

double percent_of(std::uint64_t part, std::uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

// Takes more pages, emptiest first, whenever the additional ones would give back more than `limit` percent.
void keep_worthwhile(Vm& vm, std::vector<Page*>& candidates, double limit) {
  if (candidates.empty()) return;
  std::ranges::stable_sort(candidates, {}, &Page::live);
  // The largest object may not fit at the end of a page that is being filled.
  const Bytes size = candidates.front()->capacity();
  const Bytes usable = size - size / objects_per_page;
  std::size_t chosen = 0;
  std::size_t needed = 0;
  Bytes live = 0;
  for (std::size_t from = 1; from <= candidates.size(); ++from) {
    live += candidates[from - 1]->live;
    const std::size_t to = divide_up(live, usable);
    if (100 - percent_of(to - needed, from - chosen) > limit) {
      chosen = from;
      needed = to;
    }
  }
  vm.decide("zgc_relocation_set", count("pages", chosen) > count("needed", needed),
            {count("candidates", candidates.size()), bytes("page_size", size), percent("limit", limit)});
  candidates.resize(chosen);
}

void add_to_set(Selection& selection, Page& page) {
  page.chosen = true;
  selection.relocation_set.push_back(&page);
  selection.tallies[page.type].relocated += page.live;
  selection.forwarding_tables += std::bit_ceil(2 * page.live_objects) * forwarding_entry;
  selection.objects += page.live_objects;
}

}  // namespace

Selection select_pages(Vm& vm, Pages& pages, Marking& marking) {
  const double limit = vm.config.flags.real(flags::ZFragmentationLimit);
  Selection selection;
  std::vector<Page*> small;
  std::vector<Page*> medium;
  Bytes empty = 0;
  pages.for_each([&](Page& page) {
    if (page.is_new) return;
    marking.forget_garbage(page);
    PageTally& tally = selection.tallies[page.type];
    ++tally.pages;
    tally.size += page.capacity();
    if (page.live == 0) {
      tally.empty += page.capacity();
      empty += page.capacity();
      selection.empty.push_back(&page);
    } else if (page.type != PageType::large && percent_of(page.capacity() - page.live, page.capacity()) > limit) {
      tally.in_candidates += page.live;
      (page.type == PageType::small ? small : medium).push_back(&page);
    }
  });
  if (empty > 0) vm.note("zgc_empty_pages", {bytes("freed", empty)});

  for (std::vector<Page*>* candidates : {&medium, &small}) {
    keep_worthwhile(vm, *candidates, limit);
    for (Page* page : *candidates) add_to_set(selection, *page);
  }
  return selection;
}

}  // namespace gcsim::zgc
