#include "sim/compare/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <variant>

#include "sim/jvm/profile.h"
#include "sim/log/json_line.h"

namespace gcsim {
namespace {

struct Field {
  std::string_view name;
  std::variant<std::monostate, std::string, std::uint64_t, double> value;
};

std::vector<Field> fields_of(const VariantResult& result) {
  const Totals& totals = result.totals;
  std::vector<Field> fields{
      {"variant", result.label}, {"outcome", std::string{result.outcome()}}, {"error", result.error}};
  const auto add = [&](std::string_view name, const auto& value) {
    fields.push_back({name});
    if (result.setup) fields.back().value = value;
  };
  const Config config = result.setup ? result.setup->config : Config{};
  add("jdk", static_cast<std::uint64_t>(profile_of(config.jdk).feature));
  add("collector", config.collector);
  for (std::size_t kind = 0; kind < pause_kind_names.size(); ++kind)
    add(pause_kind_names[kind], totals.by_kind[kind].count);
  add("total_ms", in_milliseconds(totals.pauses.total));
  add("mean_ms", in_milliseconds(totals.pauses.mean()));
  add("p99_ms", in_milliseconds(totals.pauses.percentile(99)));
  add("longest_ms", in_milliseconds(totals.pauses.longest));
  add("elapsed_ms", in_milliseconds(totals.elapsed()));
  add("throughput", totals.throughput());
  add("promoted_bytes", totals.promoted);
  add("peak_used_bytes", totals.peak_used);
  add("peak_footprint_bytes", totals.peak_capacity);
  return fields;
}

// A spreadsheet would take a cell that starts with one of these for a formula.
std::string csv_cell(const std::string& text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}
std::string csv_cell(std::monostate /*none*/) { return ""; }
std::string csv_cell(std::uint64_t number) { return std::to_string(number); }
std::string csv_cell(double number) { return fmt::format("{:.6f}", number); }

using Row = std::vector<std::string>;

Row table_row(const VariantResult& result) {
  const Totals& totals = result.totals;
  const auto ms = [](Nanos time) { return fmt::format("{:.2f}", in_milliseconds(time)); };
  const auto mb = [](Bytes size) { return fmt::format("{:.1f}", static_cast<double>(size) / MB); };
  Row row{result.label};
  for (const Durations& kind : totals.by_kind) row.push_back(std::to_string(kind.count));
  row.insert(row.end(), {ms(totals.pauses.total), ms(totals.pauses.mean()), ms(totals.pauses.percentile(99)),
                         ms(totals.pauses.longest), fmt::format("{:.1f}%", 100 * totals.throughput()),
                         mb(totals.promoted), mb(totals.peak_capacity)});
  if (!result.setup) std::fill(row.begin() + 1, row.end(), std::string{"-"});
  const std::string_view prefix = !result.setup          ? "refused: "
                                  : result.error.empty() ? result.outcome()
                                                         : "OutOfMemoryError: ";
  row.push_back(fmt::format("{}{}", prefix, result.error));
  return row;
}

}  // namespace

std::string comparison_table(std::span<const VariantResult> results) {
  std::vector<Row> rows{
      {"", "", "", "", "", "total", "mean", "p99", "longest", "", "promoted", "peak", ""},
      {"variant", "young", "mixed", "full", "marking", "ms", "ms", "ms", "ms", "throughput", "MB", "MB", "outcome"}};
  for (const VariantResult& result : results) rows.push_back(table_row(result));

  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line = fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t column = 1; column + 1 < row.size(); ++column)
      line += fmt::format("  {:>{}}", row[column], widths[column]);
    text += row.back().empty() ? line + '\n' : fmt::format("{}  {}\n", line, row.back());
  }
  return text;
}

std::string comparison_csv(std::span<const VariantResult> results) {
  Row names;
  for (const Field& field : fields_of({})) names.emplace_back(field.name);
  std::string text = fmt::format("{}\n", fmt::join(names, ","));
  for (const VariantResult& result : results) {
    Row cells;
    for (const Field& field : fields_of(result)) {
      cells.push_back(std::visit([](const auto& value) { return csv_cell(value); }, field.value));
    }
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

std::string comparison_json(std::span<const VariantResult> results) {
  JsonLine json;
  json.begin("comparison");
  json.begin_list("variants");
  for (const VariantResult& result : results) {
    json.begin_group("");
    for (const auto& [name, value] : fields_of(result)) {
      if (const auto* text = std::get_if<std::string>(&value)) json.text(name, *text);
      if (const auto* count = std::get_if<std::uint64_t>(&value)) json.count(name, *count);
      if (const auto* number = std::get_if<double>(&value)) json.number(name, *number);
      if (std::holds_alternative<std::monostate>(value)) json.nothing(name);
    }
    json.end();
  }
  json.end();
  return std::string{json.finish()};
}

}  // namespace gcsim
