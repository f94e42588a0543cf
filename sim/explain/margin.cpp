#include "sim/explain/margin.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/base/characters.h"
#include "sim/base/spelling.h"
#include "sim/explain/catalogue.h"

namespace gcsim {
namespace {

std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && continues_character(text[size])) ++size;
  return text.substr(0, size);
}

// In UTF-8, all from U+3000 on: Chinese, its punctuation, and emoji.
bool is_wide(std::string_view character) { return static_cast<unsigned char>(character[0]) >= 0xE3; }

bool may_begin_line(std::string_view character) {
  return std::string_view{"，。：；、）！？"}.find(character) == std::string_view::npos;
}

// English breaks at spaces, and Chinese between any two characters.
std::size_t end_of_line(std::string_view text, std::size_t room) {
  std::size_t last_break = 0;
  std::size_t width = 0;
  std::string_view previous = "（";
  for (std::size_t at = 0; at < text.size(); at += previous.size()) {
    const std::string_view character = first_character(text.substr(at));
    const bool between_characters = (is_wide(character) || is_wide(previous)) && may_begin_line(character);
    if (character == " " || (between_characters && previous != "（")) last_break = at;
    width += is_wide(character) ? 2 : 1;
    if (width > room && last_break > 0) return last_break;
    previous = character;
  }
  return text.size();
}

// A scenario's text must not steer the terminal.
std::string printable(std::string_view text) {
  std::string clean{text};
  std::ranges::replace_if(
      clean, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return clean;
}

}  // namespace

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (; !text.empty(); text.remove_prefix(first_character(text).size())) width += is_wide(text) ? 2 : 1;
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string{text} + std::string(excess(width, display_width(text)), ' ');
}

std::string Margin::styled(std::string_view text, Style style) const {
  constexpr std::array codes{"", "1;36", "2", "33", "1;3", "32", "33", "34", "35"};
  if (!colour || style == Style::plain || text.empty()) return std::string{text};
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

std::string Margin::line(std::string_view text) const {
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  return fmt::format("{}{}{}\n", styled(mark, Style::heading), text.empty() ? "" : " ", text);
}

std::string Margin::paragraph(std::string_view text, Style style, std::string_view lead) const {
  constexpr std::size_t narrowest = 24;
  const std::string indent(display_width(lead), ' ');
  const std::size_t room = std::max<std::size_t>(excess(width, indent.size() + 2), narrowest);
  std::string out;
  for (const std::string_view part : split(text, '\n')) {
    const std::string clean = printable(part);
    for (std::string_view rest = trimmed(clean); !rest.empty();) {
      const std::size_t end = end_of_line(rest, room);
      out += line((out.empty() ? printable(lead) : indent) + styled(rest.substr(0, end), style));
      rest = trimmed(rest.substr(end));
    }
  }
  return out;
}

std::string Margin::table(const std::vector<Row>& rows, std::size_t indent, std::size_t widest) const {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      if (display_width(row[i]) <= widest) widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string out;
  for (const Row& row : rows) {
    std::string lead(indent, ' ');
    std::size_t column = indent;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      column += widths[i] + gap;
      lead += row[i];
      // A cell that is too wide has the line to itself.
      if (display_width(row[i]) > widest) out += line(printable(std::exchange(lead, "")));
      lead = padded(lead, column);
    }
    out += row.back().empty() ? line(printable(lead)) : paragraph(row.back(), Style::plain, lead);
  }
  return out;
}

}  // namespace gcsim
