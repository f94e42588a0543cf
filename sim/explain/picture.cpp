#include "sim/explain/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

constexpr std::size_t cells_in_row = 64;
constexpr std::size_t most_cells = 2 * cells_in_row;

Style style_of(Role role) {
  switch (role) {
    case Role::eden: return Style::eden;
    case Role::survivor:
    case Role::to_space: return Style::survivor;
    case Role::humongous: return Style::humongous;
    case Role::free: return Style::faint;
    default: return Style::old;
  }
}

std::string repeated(std::string_view piece, std::size_t count) {
  std::string text;
  while (count-- > 0) text += piece;
  return text;
}

// Spaces have a name each, and the same ones in every state.
bool are_spaces(const std::vector<Pictures::State>& states) {
  const std::vector<Area>& first = states.front().areas;
  const auto is_alone = [&](const Area& area) {
    return area.role != Role::free && std::ranges::count(first, area.name, &Area::name) == 1;
  };
  return std::ranges::all_of(first, is_alone) && std::ranges::all_of(states, [&](const Pictures::State& state) {
           return std::ranges::is_permutation(state.areas, first, {}, &Area::name, &Area::name);
         });
}

// Whatever is in use shows, and so does whatever is free, where the bar has room for both.
std::string bar(const Area& area, Bytes scale, std::size_t width, const Margin& margin) {
  const std::size_t length = std::max<std::size_t>(area.capacity * width / scale, 1);
  const std::size_t share = (area.used * length + area.capacity / 2) / std::max<Bytes>(area.capacity, 1);
  const std::size_t full = std::clamp<std::size_t>(share, area.used > 0 ? 1 : 0, length);
  return margin.styled(repeated("█", full), style_of(area.role)) +
         margin.styled(repeated("░", length - full), Style::faint) + std::string(width - length, ' ');
}

char letter_of(const Area& area) {
  constexpr std::string_view letters = "ESTOHA.";
  if (area.role != Role::plain) return letters[static_cast<std::size_t>(area.role)];
  const char first = area.name.empty() ? 'x' : area.name[0];
  return first >= 'a' && first <= 'z' ? static_cast<char>(first - 'a' + 'A') : 'X';
}

struct Cell {
  char letter = '.';
  Role role = Role::free;
  Bytes share = 0;  ///< Of the area that has most of the cell.
  Bytes used = 0;
};

// The areas are laid end to end, as address space that nothing uses would make the map all holes.
std::vector<Cell> cells_of(std::vector<Area> areas, Bytes cell_size) {
  std::ranges::sort(areas, {}, &Area::bottom);
  std::vector<Cell> cells;
  Bytes position = 0;
  for (const Area& area : areas) {
    for (Bytes done = 0; done < area.capacity;) {
      const Bytes share = std::min(area.capacity - done, cell_size - position % cell_size);
      Cell& cell = position % cell_size == 0 ? cells.emplace_back() : cells.back();
      cell.used += std::min(share, excess(area.used, done));
      if (area.role != Role::free && share > cell.share) cell = {letter_of(area), area.role, share, cell.used};
      done += share;
      position += share;
    }
  }
  return cells;
}

std::string draw_cells(std::string_view title, std::span<const Cell> cells, Bytes cell_size, const Margin& margin) {
  std::string out;
  for (std::size_t start = 0; start < cells.size(); start += cells_in_row) {
    std::string row = "  " + margin.styled(padded(start == 0 ? title : "", title.empty() ? 0 : 7), Style::faint);
    for (const Cell& cell : cells.subspan(start, std::min(cells_in_row, cells.size() - start))) {
      const bool is_thin = cell.role != Role::free && cell.used < cell_size / 2;
      row += margin.styled(std::string(1, static_cast<char>(cell.letter + (is_thin ? 'a' - 'A' : 0))),
                           style_of(cell.role));
    }
    out += margin.line(row);
  }
  return out;
}

}  // namespace

std::string Pictures::draw_bars(const std::vector<State>& states) const {
  constexpr std::size_t figures_width = 18;
  const auto name_of = [&](const Area& area) { return narrator_.place(Role::plain, area.name); };
  Bytes scale = 1;
  std::size_t name_width = 0;
  for (const State& state : states) {
    for (const Area& area : state.areas) {
      scale = std::max(scale, area.capacity);
      name_width = std::max(name_width, display_width(name_of(area)) + 1);
    }
  }
  const std::size_t column = excess(margin_.width, name_width + 4) / std::max<std::size_t>(states.size(), 2);
  const std::size_t width = std::clamp<std::size_t>(excess(column, figures_width), 8, 30);

  std::string titles = padded("", name_width + 2);
  for (const State& state : states) titles += padded(state.title, width + figures_width);
  std::string out = states.front().title.empty() ? "" : margin_.line(margin_.styled(titles, Style::faint));
  for (const Area& first : states.front().areas) {
    std::string row = "  " + padded(name_of(first), name_width);
    for (const State& state : states) {
      const Area& area = *std::ranges::find(state.areas, first.name, &Area::name);
      row += bar(area, scale, width, margin_);
      row += fmt::format(" {:>7}/{:<9}", words::size_text(area.used), words::size_text(area.capacity));
    }
    out += margin_.line(row);
  }
  return out;
}

std::string Pictures::draw_map(const std::vector<State>& states) {
  const std::size_t letters_known = letters_.size();
  Bytes cell_size = UINT64_MAX;
  Bytes largest_heap = 0;
  for (const State& state : states) {
    Bytes heap = 0;
    for (const Area& area : state.areas) {
      heap += area.capacity;
      if (area.capacity > 0) cell_size = std::min(cell_size, area.capacity);
      if (!letters_.contains(letter_of(area))) letters_[letter_of(area)] = narrator_.place(area.role, area.name);
    }
    largest_heap = std::max(largest_heap, heap);
  }
  if (largest_heap == 0) return "";
  cell_size *= divide_up(largest_heap, cell_size * most_cells);

  std::string out;
  for (const State& state : states)
    out += draw_cells(state.title, cells_of(state.areas, cell_size), cell_size, margin_);
  if (std::exchange(cell_size_, cell_size) == cell_size && letters_.size() == letters_known) return out;
  std::string key;
  for (const auto& [letter, name] : letters_) key += fmt::format("{}{} {}", key.empty() ? "" : ", ", letter, name);
  const Words words{words::text("kinds", key), words::size("cell", cell_size)};
  return out + margin_.aside(narrator_.catalogue().say("map.key", words), Style::faint);
}

std::string Pictures::draw(const std::vector<State>& states) {
  return are_spaces(states) ? draw_bars(states) : draw_map(states);
}

std::string Pictures::since(std::vector<Area> before) {
  const Catalogue& catalogue = narrator_.catalogue();
  State after{catalogue.say("picture.after"), narrator_.map().areas()};
  if (before.empty()) return draw({std::move(after)});
  return draw({{catalogue.say("picture.before"), std::move(before)}, std::move(after)});
}

}  // namespace gcsim
