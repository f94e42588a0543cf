#include "sim/view/scene.h"

#include <algorithm>
#include <utility>

namespace gcsim::view {
namespace {

constexpr std::pair<std::string_view, std::vector<Row> Scene::*> tables[] = {
    {"areas", &Scene::areas}, {"objects", &Scene::objects},   {"blocks", &Scene::blocks}, {"roots", &Scene::roots},
    {"cards", &Scene::cards}, {"forwards", &Scene::forwards}, {"gauges", &Scene::gauges}};

void write_row(Fields& json, std::span<const std::int64_t> row) {
  json.begin_list("");
  for (const std::int64_t value : row) json.number("", static_cast<double>(value));
  json.end();
}

void write_difference(Fields& json, std::span<const Row> rows, std::span<const Row> previous) {
  auto old = previous.begin();
  for (const Row& row : rows) {
    for (; old != previous.end() && old->front() < row.front(); ++old) write_row(json, std::span{*old}.first(1));
    const bool existed = old != previous.end() && old->front() == row.front();
    if (!existed || *old != row) write_row(json, row);
    if (existed) ++old;
  }
  for (; old != previous.end(); ++old) write_row(json, std::span{*old}.first(1));
}

}  // namespace

void write(Fields& json, std::string_view name, std::span<const Row> rows) {
  json.begin_list(name);
  for (const Row& row : rows) write_row(json, row);
  json.end();
}

void Scene::sort() {
  for (const auto& [name, table] : tables) {
    std::vector<Row>& rows = this->*table;
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a[0] == b[0]; }),
               rows.end());
  }
}

void Scene::write_changes(Fields& json, const Scene& previous) const {
  json.begin_group("changes");
  for (const auto& [name, table] : tables) {
    if (this->*table == previous.*table) continue;
    json.begin_list(name);
    write_difference(json, this->*table, previous.*table);
    json.end();
  }
  json.end();
}

}  // namespace gcsim::view
