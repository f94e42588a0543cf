#include "sim/explain/legend.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/spelling.h"

namespace gcsim {
namespace {

constexpr std::size_t widest_fragment = 38;

// The line is just above, so the free text of a long fragment need not be repeated.
std::string shown(const Fragment& fragment) {
  std::string out{trimmed(fragment.text)};
  out.erase(std::unique(out.begin(), out.end(), [](char a, char b) { return a == ' ' && b == ' '; }), out.end());
  const bool may_be_cut =
      fragment.pattern->text.find('*') != std::string_view::npos || fragment.pattern->within == "any";
  const std::size_t cut = out.rfind(' ', widest_fragment - 2);
  return may_be_cut && out.size() > widest_fragment && cut != std::string::npos ? out.substr(0, cut) + " …" : out;
}

}  // namespace

std::string Legend::label(const Fragment& fragment) const {
  const Words words{words::text("part", catalogue_.say(fmt::format("part.{}", fragment.part)))};
  const std::string general = fmt::format("label.{}", fragment.pattern->label);
  const std::string special = fmt::format("{}.{}", general, fragment.part);
  return catalogue_.say(catalogue_.has(special) ? special : general, words);
}

void Legend::add(std::span<const Fragment> line) {
  const auto key = [](const Fragment& fragment) {
    return Key{fragment.pattern->label, fragment.pattern->is_labelled_once ? "" : fragment.part};
  };
  if (std::ranges::all_of(line, [&](const Fragment& fragment) { return labelled_.contains(key(fragment)); })) return;
  for (const Fragment& fragment : line) {
    const bool is_new = labelled_.insert(key(fragment)).second;
    if ((fragment.pattern->is_labelled_once && !is_new) || !in_rows_.insert(key(fragment)).second) continue;
    rows_.push_back({shown(fragment), label(fragment)});
  }
}

std::string Legend::take(const Margin& margin) {
  if (rows_.empty()) return "";
  in_rows_.clear();
  return margin.paragraph(catalogue_.say("legend"), Style::faint) +
         margin.table(std::exchange(rows_, {}), 2, widest_fragment);
}

}  // namespace gcsim
