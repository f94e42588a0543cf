#include "sim/view/text.h"

namespace gcsim::view {

void write(Fields& json, std::string_view name, const Text& text) {
  json.begin_list(name);
  json.text("", text.english);
  if (text.chinese != text.english) json.text("", text.chinese);
  json.end();
}

Text title_of(const Scenario& scenario) {
  if (!scenario.title.english.empty()) return text_of(scenario.title);
  const std::string name = scenario.name.substr(scenario.name.rfind('/') + 1);
  return {name, name};
}

std::int64_t Labels::index_of(Text text) {
  const auto [entry, is_new] = indices_.try_emplace(std::move(text), std::ssize(texts_));
  if (is_new) texts_.push_back(&entry->first);
  return entry->second;
}

void Labels::write(Fields& json) const {
  json.begin_list("labels");
  for (const Text* text : texts_) view::write(json, "", *text);
  json.end();
}

}  // namespace gcsim::view
