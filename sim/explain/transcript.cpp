#include "sim/explain/transcript.h"

#include <array>
#include <utility>

#include "sim/base/spelling.h"

namespace gcsim {
namespace {

// A line's shape leaves out what its figures are made of.
constexpr std::array<std::uint8_t, 256> weights = [] {
  std::array<std::uint8_t, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) table[byte] = static_cast<std::uint8_t>(byte);
  for (const char byte : std::string_view{"0123456789abcdef BKMG"}) table[static_cast<std::size_t>(byte)] = 0;
  return table;
}();

// A sum of squares is quick, and tells the few hundred kinds of line apart well enough.
std::uint64_t shape_of(std::string_view line) {
  std::uint64_t shape = 0;
  for (const char byte : line) {
    const std::uint64_t weight = weights[static_cast<unsigned char>(byte)];
    shape += weight * (weight << 32 | 1);
  }
  return shape;
}

}  // namespace

std::string_view Transcript::take_lines() {
  const std::size_t end = held_.rfind('\n') + 1;
  taken_.swap(held_);
  held_.assign(taken_, end);
  return std::string_view{taken_}.substr(0, end);
}

// Reading every line would take longer than the run.
bool Transcript::has_new_shape(std::string_view lines) {
  constexpr std::size_t most_shapes = 10'000;
  bool found = false;
  for (std::size_t end = 0; !lines.empty() && shapes_.size() < most_shapes; lines.remove_prefix(end)) {
    end = lines.find('\n') + 1;
    found |= shapes_.insert(shape_of(lines.substr(0, end))).second;
  }
  return found;
}

void Transcript::explain(std::string_view lines) {
  ends_with_explanation_ |= !lines.empty();
  out_.write(lines);
}

void Transcript::begin_section(std::string_view lines) {
  if (std::exchange(ends_with_explanation_, false)) out_.write(margin_.line());
  explain(lines);
}

void Transcript::release_unread() {
  ends_with_explanation_ = false;
  out_.write(take_lines());
}

void Transcript::pass_on(std::string_view lines) {
  ends_with_explanation_ &= lines.empty();
  out_.write(lines);
  if (!has_new_shape(lines)) return;
  for (const std::string_view line : split(lines, '\n')) legend_.add(reader_.read(line));
}

void Transcript::discard(std::string_view wanted) {
  const std::string_view lines = take_lines();
  if (wanted.empty() || lines.find(wanted) == std::string_view::npos) return;
  for (const std::string_view line : split(lines, '\n')) {
    if (line.find(wanted) != std::string_view::npos) pass_on({line.data(), line.size() + 1});
  }
}

void Transcript::label_new_lines() {
  if (legend_.size() > 0) begin_section(legend_.take(margin_));
}

void Transcript::finish() {
  out_.write(std::exchange(held_, {}));
  out_.flush();
}

}  // namespace gcsim
