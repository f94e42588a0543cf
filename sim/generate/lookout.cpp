#include "sim/generate/lookout.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/spelling.h"
#include "sim/log/totals.h"

namespace gcsim {

Lookout::Lookout(std::span<const RareEvent> wanted) {
  for (const RareEvent& event : wanted) awaited_.push_back({&event, event.when});
}

void Lookout::on(const PauseBegan& began) {
  const PauseRecord& pause = began.pause;
  note("cause", pause.cause.name);
  note("pause", pause.name);
  note(pause.depth > 0 ? "inner" : "pause", pause_kind_names[static_cast<std::size_t>(pause.kind)]);
}

void Lookout::on(const Decision& decision) {
  note("rule", decision.rule, !decision.comparison || decision.comparison->holds ? "" : ".no");
}

void Lookout::on(const Detail& detail) { note("detail", detail.type()); }

void Lookout::note(std::string_view kind, std::string_view name, std::string_view suffix) {
  if (awaited_.empty()) return;
  const std::string fact = fmt::format("{} {}{}", kind, name, suffix);
  for (Awaited& awaited : awaited_) std::erase(awaited.unmet, fact);
  std::erase_if(awaited_, [](const Awaited& awaited) { return awaited.unmet.empty(); });
}

void Lookout::forget() {
  for (Awaited& awaited : awaited_) awaited.unmet = awaited.event->when;
}

std::vector<std::string_view> Lookout::unseen() const {
  std::vector<std::string_view> names;
  names.reserve(awaited_.size());
  for (const Awaited& awaited : awaited_) names.emplace_back(awaited.event->name);
  return names;
}

bool shows(std::string_view line, std::string_view text) {
  for (const std::string_view piece : split(text, '*')) {
    const std::size_t at = line.find(piece);
    if (at == std::string_view::npos) return false;
    line.remove_prefix(at + piece.size());
  }
  return true;
}

}  // namespace gcsim
