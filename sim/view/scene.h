#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/events/events.h"

namespace gcsim::view {

/// A key, and then its values.
using Row = std::vector<std::int64_t>;

template <class... Values>
Row row_of(Values... values) {
  return {static_cast<std::int64_t>(values)...};
}

void write(Fields& json, std::string_view name, std::span<const Row> rows);

/// How much of the heap a scene shows.
enum class Level : std::uint8_t { objects, areas, totals };

/// The heap at one step, as tables of numbers. tools/viewer/scene.js names the columns, and must agree.
struct Scene {
  static constexpr std::size_t life_column = 7;
  static constexpr std::size_t first_reference_column = 10;

  std::vector<Row> areas;     ///< bottom, role, name, used, capacity, live, mark top, chosen, holes, remembered cards
  std::vector<Row> objects;   ///< serial, address, size, name, type, age, mark, life, path, count, references...
  std::vector<Row> blocks;    ///< address, span, bytes, members, name, is the JVM's, mark, is garbage
  std::vector<Row> roots;     ///< index, name, the serial of its object: 0 for one in a block, -1 for null
  std::vector<Row> cards;     ///< address, the serial of its holder, is in a remembered set
  std::vector<Row> forwards;  ///< serial, former address, size
  std::vector<Row>
      gauges;  ///< 0, level, is a grid; 1, Metaspace's used, committed, mark; 2, threshold, target, ages...

  /// Puts each table in the order of its keys, each key once.
  void sort();
  /// For each table that differs, its new and changed rows, and the bare keys of those that are gone.
  void write_changes(Fields& json, const Scene& previous) const;
};

}  // namespace gcsim::view
