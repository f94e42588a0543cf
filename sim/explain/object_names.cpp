#include "sim/explain/object_names.h"

#include <fmt/core.h>

#include "sim/base/spelling.h"

namespace gcsim {

std::string ObjectNames::full(SiteId id) const {
  const Site* born = site(id);
  if (born == nullptr) return catalogue_.say("name.jvm");
  return catalogue_.say(
      born->variable.empty() ? "name.unnamed" : "name.named",
      {words::text("variable", born->variable), words::text("type", born->type), words::number("line", born->line)});
}

std::string ObjectNames::brief(SiteId id) const {
  const Site* born = site(id);
  if (born == nullptr) return catalogue_.say("name.jvm_brief");
  return born->variable.empty() ? born->type : born->variable;
}

std::string ObjectNames::root(RootIndex index) const {
  if (is_variable(index)) return scenario_.variables[index].name;
  if (index == no_root) return catalogue_.say("root.jvm");
  // The interpreter keeps its sink right after the variables.
  return catalogue_.say(index == scenario_.variables.size() ? "root.sink" : "root.thread");
}

std::string ObjectNames::slot(const Object& holder, std::uint32_t index) const {
  if (holder.is_reference()) return ".referent";
  if (holder.kind == Kind::reference_array) return fmt::format("[{}]", index);
  if (holder.kind == Kind::class_loader) return ".classes";
  const Site* born = site(holder.site);
  if (born == nullptr || holder.kind != Kind::instance) return "";
  if (born->kind == Site::Kind::list) return ".elementData";
  if (born->kind != Site::Kind::instance) return "";
  return "." + scenario_.field_names[scenario_.classes[born->class_index].references[index]];
}

std::string ObjectNames::path(const Heap& heap, std::span<const Reachability::Link> links) const {
  if (links.empty()) return "";
  std::vector<std::string> steps;
  for (const Reachability::Link& link : links.subspan(1)) steps.push_back(slot(heap[link.holder], link.slot));
  const bool is_finalizer = heap[links[0].object].kind == Kind::finalizer;
  return joined_path(is_finalizer ? catalogue_.say("root.finalizer") : root(links[0].slot), std::move(steps));
}

std::string joined_path(std::string root, std::vector<std::string> steps) {
  constexpr std::size_t shown_at_each_end = 3;
  std::erase(steps, "");
  if (steps.size() > 2 * shown_at_each_end + 1) {
    const std::size_t hidden = steps.size() - 2 * shown_at_each_end;
    steps.erase(steps.begin() + shown_at_each_end + 1, steps.end() - shown_at_each_end);
    steps[shown_at_each_end] = fmt::format("…(+{})…", hidden);
  }
  for (const std::string& step : steps) root += step;
  return root;
}

std::string_view ObjectNames::source_line(std::uint32_t line) const {
  std::string_view rest = scenario_.source;
  for (; line > 1 && rest.find('\n') != std::string_view::npos; --line) rest.remove_prefix(rest.find('\n') + 1);
  if (line != 1) return "";
  rest = trimmed(rest.substr(0, rest.find('\n')));
  return rest.starts_with("- ") ? trimmed(rest.substr(2)) : rest;
}

}  // namespace gcsim
