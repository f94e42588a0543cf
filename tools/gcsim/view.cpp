#include "sim/view/view.h"

#include <algorithm>
#include <filesystem>

#include "sim/base/spelling.h"
#include "sim/command/file_clashes.h"
#include "sim/command/output_file.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

namespace fs = std::filesystem;

constexpr Option view_options[] = {
    {"output,o", "FILE", "the page; - for stdout (default: the scenario's name, with .html)"},
    {"gc", "N,N,...", "single actions for these collections, instead of the first of each kind"},
    {"course", "", "write every built-in lesson and an index into the folder that -o names"},
    {"lang", "en|zh", "the language that the page opens in (default: en)"},
};

std::set<GcId> named_collections(const Invocation& invocation) {
  std::set<GcId> ids;
  for (const std::string& list : invocation.values("gc")) {
    for (const std::string_view word : split(list, ',')) {
      const std::string_view digits = trimmed(word);
      if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
        throw UserError{fmt::format("--gc: '{}' is no list of collections such as 0,7,12.", list)};
      }
      ids.insert(static_cast<GcId>(parse_integer(digits)));
    }
  }
  return ids;
}

int write_course(const Invocation& invocation, Language language) {
  const bool has_others = std::ranges::any_of(invocation.options, [](const auto& option) {
    return option.first != "course" && option.first != "output" && option.first != "lang";
  });
  if (has_others || !invocation.operands.empty() || !invocation.request.flags.empty()) {
    throw UserError{"--course runs each lesson with its own flags, so it takes only -o FOLDER and --lang."};
  }
  const fs::path folder = invocation.value("output").value_or("course");
  if (folder == "-") throw UserError{"A course is a folder of pages, so it cannot go to stdout. Use -o FOLDER."};
  const std::vector<CourseFile> files = course_pages(invocation.collectors, language);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw UserError{fmt::format("Cannot make the folder '{}': {}.", folder.string(), error.message())};
  for (const CourseFile& file : files) write_file((folder / file.name).string(), file.html);
  say(fmt::format("Wrote {} lessons. Open {} in a browser.", files.size() - 1, (folder / files.back().name).string()));
  return 0;
}

int view(const Invocation& invocation) {
  const Language language = invocation.parsed("lang", parse_language).value_or(Language::english);
  if (invocation.has("course")) return write_course(invocation, language);

  const Scenario scenario = invocation.scenario();
  const std::string stem = invocation.operands.front() == "-" ? "lesson" : fs::path{scenario.name}.stem().string();
  const std::string path = invocation.value("output").value_or(stem + ".html");
  refuse_clashes({{scenario.path, "the scenario"}, {path, "the output"}});
  Request request = invocation.request;
  request.logs_to_stdout_only = true;
  const Setup setup = invocation.set_up_aloud(request, scenario);

  const ViewOptions chosen{language, named_collections(invocation), &stop_on_signal()};
  OutputFile output{path};
  const std::string html = lesson_page(setup, scenario, chosen);
  if (was_signalled()) return 0;
  output.write(html);
  output.commit();
  if (!invocation.has("output")) say(fmt::format("Wrote {}. Open it in a browser.", path));
  return 0;
}

}  // namespace

const Subcommand view_command{
    .name = "view",
    .operands = "[JVM flags] SCENARIO -o FILE | --course -o FOLDER",
    .summary = "one offline page that steps through the run",
    .options = view_options,
    .examples =
        "gcsim view -XX:+UseSerialGC eden-overflow -o lesson.html\n"
        "gcsim view --jdk 21 -XX:+UseG1GC --gc 3,4 testgc -o g1.html\n"
        "gcsim view --course -o course",
    .run = view,
};

}  // namespace gcsim::cli
