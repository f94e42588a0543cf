#include "sim/log/hotspot_writer.h"

namespace gcsim {

std::string HotspotWriter::heap_title(std::string_view when) const {
  return fmt::format("Heap {} GC invocations={} (full {}):", when, collections_, full_collections_);
}

std::string HotspotWriter::heap_summary(const Config& config, const HeapUsage& usage) const {
  HeapText out{config};
  describe_heap(out, usage);
  out.metaspace(usage.metaspace);
  return out.text();
}

std::vector<std::string> HotspotWriter::age_rows(const TenuringChosen& tenuring) {
  std::vector<std::string> rows;
  Bytes total = 0;
  for (std::size_t age = 1; age < tenuring.bytes_by_age.size(); ++age) {
    const Bytes size = tenuring.bytes_by_age[age];
    total += size;
    if (size > 0) rows.push_back(fmt::format("- age {:3}: {:10} bytes, {:10} total", age, size, total));
  }
  return rows;
}

std::string HotspotWriter::stopped_time(const SafepointEnded& safepoint) {
  return fmt::format(
      "Total time for which application threads were stopped: {} seconds, Stopping threads took: {} seconds",
      text::seconds(safepoint.duration), text::seconds(safepoint.time_to_stop));
}

}  // namespace gcsim
