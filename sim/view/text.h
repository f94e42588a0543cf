#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "sim/command/setup.h"
#include "sim/explain/narrator.h"

namespace gcsim::view {

/// A page holds every text in both languages, so that its reader can switch.
struct Text {
  std::string english;
  std::string chinese;

  bool empty() const { return english.empty(); }
  bool operator<(const Text& other) const {
    return std::tie(english, chinese) < std::tie(other.english, other.chinese);
  }
};

void write(Fields& json, std::string_view name, const Text& text);
inline Text text_of(const Prose& prose) { return {prose.in(false), prose.in(true)}; }
/// For a scenario with no title, the name of its file.
Text title_of(const Scenario& scenario);

class Narrators {
 public:
  Narrators(const Setup& setup, const Scenario& scenario)
      : english{Language::english, setup.config, *setup.collector, scenario},
        chinese{Language::chinese, setup.config, *setup.collector, scenario} {}

  template <class Tell>
  Text both(Tell tell) const {
    return {tell(english), tell(chinese)};
  }
  Text say(std::string_view key, const Words& words = {}) const {
    return both([&](const Narrator& narrator) { return narrator.catalogue().say(key, words); });
  }

  Narrator english;
  Narrator chinese;
};

/// Texts that rows of numbers refer to by their index. The empty text is 0.
class Labels {
 public:
  Labels() { index_of({}); }

  std::int64_t index_of(Text text);
  void write(Fields& json) const;

 private:
  std::map<Text, std::int64_t> indices_;
  std::vector<const Text*> texts_;
};

}  // namespace gcsim::view
