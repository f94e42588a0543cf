#pragma once

#include <span>
#include <string>

#include "sim/log/json_line.h"
#include "sim/view/text.h"

namespace gcsim::view {

/// One HTML file that needs nothing else: the viewer from tools/viewer, an index in JSON, and the reels of a run.
class Page {
 public:
  /// `kind` tells tools/viewer/main.js what to build: "lesson", "comparison" or "course".
  Page(std::string_view kind, const Text& title, Language language);

  Fields& index() { return index_; }
  std::string html(std::span<const std::string> reels = {});

 private:
  JsonLine index_;
};

}  // namespace gcsim::view
