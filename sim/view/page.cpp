#include "sim/view/page.h"

#include <fmt/core.h>

#include "sim/base/embedded.h"
#include "sim/view/packing.h"

namespace gcsim::view {
namespace {

constexpr std::string_view viewer = "tools/viewer/";

std::string_view file(std::string_view path) { return embedded_text(path).value(); }

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    result.append(text.substr(0, at)).append(to);
  }
  return result.append(text);
}

// A module in a data: URL has no folder, so "./heap.js" becomes a name that the import map knows.
std::string import_map() {
  std::string entries;
  for (const EmbeddedFile& module : embedded_files()) {
    if (!module.path.starts_with(viewer) || !module.path.ends_with(".js")) continue;
    entries +=
        fmt::format("{}\n\"viewer/{}\": \"data:text/javascript;base64,{}\"", entries.empty() ? "" : ",",
                    module.path.substr(viewer.size()), base64(replaced(module.text, " from './", " from 'viewer/")));
  }
  return fmt::format("{{\"imports\": {{{}\n}}}}", entries);
}

std::string styles() {
  std::string css{file("dygraphs/dygraph.min.css")};
  css = css.substr(0, css.find("/*# sourceMappingURL"));
  for (const EmbeddedFile& sheet : embedded_files()) {
    if (sheet.path.starts_with(viewer) && sheet.path.ends_with(".css")) css += sheet.text;
  }
  return css;
}

std::string charts_library() {
  const std::string_view code = file("dygraphs/dygraph.min.js");
  return fmt::format("/*\n{}*/\n{}", file("dygraphs/licence"), code.substr(0, code.rfind("//# sourceMappingURL")));
}

void write_words(Fields& json) {
  constexpr std::string_view prefix = "page.";
  const Catalogue english{Language::english};
  const Catalogue chinese{Language::chinese};
  json.begin_group("words");
  for (const auto& [key, text] : english.starting_with(prefix)) {
    write(json, key.substr(prefix.size()), Text{std::string{text}, std::string{chinese.raw(key)}});
  }
  json.end();
}

}  // namespace

Page::Page(std::string_view kind, const Text& title, Language language) {
  index_.begin(kind);
  write(index_, "title", title);
  index_.text("language", language == Language::chinese ? "zh" : "en");
  write_words(index_);
}

// Every text of the user's is inside the packed data, and the viewer writes it only as text.
std::string Page::html(std::span<const std::string> reels) {
  std::string data = fmt::format("<script type=\"text/plain\" id=\"index\">{}</script>\n", packed(index_.finish()));
  for (const std::string& reel : reels)
    data += fmt::format("<script type=\"text/plain\" class=\"reel\">{}</script>\n", reel);
  return fmt::format(fmt::runtime(file("tools/viewer/page.html")), fmt::arg("styles", styles()), fmt::arg("data", data),
                     fmt::arg("dygraphs", charts_library()), fmt::arg("modules", import_map()));
}

}  // namespace gcsim::view
