#include "collectors/zgc/events.h"

namespace gcsim::zgc {
namespace {

void put(Fields& fields, std::string_view name, auto value) { fields.number(name, static_cast<double>(value)); }

void put_pages(Fields& fields, std::string_view name, const PageTally& tally) {
  fields.begin_group(name);
  put(fields, "count", tally.pages);
  put(fields, "size", tally.size);
  put(fields, "empty", tally.empty);
  put(fields, "relocated", tally.relocated);
  put(fields, "found_no_room", tally.found_no_room);
  fields.end();
}

}  // namespace

void CycleBegan::describe(Fields& fields) const {
  put(fields, "id", id);
  fields.text("cause", cause.name);
  put(fields, "workers", workers);
  fields.text("soft_references", clears_soft_references ? "all_cleared" : "by_age");
  put(fields, "used", usage.total.used);
}

void CycleEnded::describe(Fields& fields) const {
  put(fields, "id", id);
  fields.text("cause", cause.name);
  fields.text("result", aborted ? "aborted" : "finished");
  put(fields, "duration_ns", duration);
  if (aborted) return;
  for (std::size_t i = 0; i < points.size(); ++i) put(fields, names::used[i], points[i].used);
  put(fields, "capacity", points.back().capacity);
  put(fields, "live", live);
  put(fields, "allocated", points.back().allocated);
  put(fields, "reclaimed", points.back().reclaimed);
  put_pages(fields, "small_pages", pages[PageType::small]);
  put_pages(fields, "medium_pages", pages[PageType::medium]);
  put_pages(fields, "large_pages", pages[PageType::large]);
}

void Stalled::describe(Fields& fields) const {
  put(fields, "duration_ns", duration);
  put(fields, "thread", thread);
}

void CacheFlushed::describe(Fields& fields) const {
  put(fields, "requested", requested);
  put(fields, "flushed", before - after);
}

void Uncommitted::describe(Fields& fields) const { put(fields, "size", size); }

void StatisticsTaken::describe(Fields& fields) const {
  put(fields, "allocation_rate", statistics.of(Counter::allocation).front().mean());
}

}  // namespace gcsim::zgc
