#include "sim/view/view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/base/parallel.h"
#include "sim/base/spelling.h"
#include "sim/command/run.h"
#include "sim/explain/explain.h"
#include "sim/heap/verifier.h"
#include "sim/jvm/profile.h"
#include "sim/view/page.h"
#include "sim/view/recorder.h"

namespace gcsim {
namespace {

using view::Text;

std::vector<std::string> paragraphs_of_loss(const Setup& setup, const Scenario& scenario, Language language) {
  const std::string story = story_of_lost_object(setup, scenario, {language, {.width = 100'000}});
  std::vector<std::string> paragraphs;
  for (std::string_view line : split(story, '\n')) {
    for (const std::string_view lead : {Margin::mark, std::string_view{"•"}}) {
      if (line.starts_with(lead)) line = trimmed(line.substr(lead.size()));
    }
    if (!line.empty()) paragraphs.emplace_back(line);
  }
  return paragraphs;
}

std::vector<Text> story_of_loss(const Setup& setup, const Scenario& scenario) {
  const std::vector<std::string> english = paragraphs_of_loss(setup, scenario, Language::english);
  const std::vector<std::string> chinese = paragraphs_of_loss(setup, scenario, Language::chinese);
  std::vector<Text> story;
  for (std::size_t i = 0; i < std::min(english.size(), chinese.size()); ++i) story.push_back({english[i], chinese[i]});
  return story;
}

Text collector_of(const Setup& setup, const Catalogue& english, const Catalogue& chinese) {
  const auto in = [&](const Catalogue& catalogue) {
    const std::string name = catalogue.say(fmt::format("collector.{}.name", setup.config.collector));
    return fmt::format(
        "{}{}", name.empty() ? setup.config.collector : name,
        setup.collector->is_hotspots() ? fmt::format(" · JDK {}", profile_of(setup.config.jdk).feature) : "");
  };
  return {in(english), in(chinese)};
}

std::string page_of(const Setup& setup, const Scenario& scenario, const ViewOptions& options, std::string_view home) {
  view::Recorder recorder{setup, scenario, options.gcs};
  std::vector<Listener*> listeners{&recorder};
  if (options.also != nullptr) listeners.push_back(options.also);
  try {
    run_logged(setup, scenario, recorder, recorder, listeners);
  } catch (const LostObject&) {
    const std::vector<Text> story = story_of_loss(setup, scenario);
    if (story.empty()) throw;
    recorder.break_off(story);
  }

  view::Page page{"lesson", view::title_of(scenario), options.language};
  Fields& index = page.index();
  const view::Narrators& narrators = recorder.narrators();
  write(index, "collector", collector_of(setup, narrators.english.catalogue(), narrators.chinese.catalogue()));
  const std::string& barrier = setup.config.broken_barrier;
  index.text("flags", fmt::format("{}{}{}", fmt::join(setup.config.arguments, " "), barrier.empty() ? "" : " --break ",
                                  barrier));
  index.text("source", scenario.source);
  index.text("home", home);
  return page.html(recorder.finish(index));
}

}  // namespace

std::string lesson_page(const Setup& setup, const Scenario& scenario, const ViewOptions& options) {
  return page_of(setup, scenario, options, "");
}

std::vector<CourseFile> course_pages(CollectorDescriptors collectors, Language language) {
  constexpr std::string_view home = "index.html";
  const Catalogue english{Language::english};
  const Catalogue chinese{Language::chinese};
  view::Page contents{"course", {english.say("page.course.title"), chinese.say("page.course.title")}, language};
  Fields& index = contents.index();

  std::vector<CourseFile> files;
  std::vector<std::pair<Scenario, Setup>> lessons;
  index.begin_list("lessons");
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    if (builtin.group != "course") continue;
    const Scenario scenario = parse_scenario(builtin.text, std::string{builtin.name});
    const Setup setup = set_up({.logs_to_stdout_only = true}, scenario, collectors);
    files.push_back({fmt::format("{:02}-{}.html", files.size() + 1, builtin.name)});
    index.begin_group("");
    index.text("file", files.back().name);
    write(index, "title", view::title_of(scenario));
    write(index, "about", view::text_of(scenario.about));
    write(index, "collector", collector_of(setup, english, chinese));
    index.end();
    lessons.emplace_back(scenario, setup);
  }
  index.end();

  in_parallel(lessons.size(), [&](std::size_t i) {
    files[i].html = page_of(lessons[i].second, lessons[i].first, {.language = language}, home);
  });
  files.push_back({std::string{home}, contents.html()});
  return files;
}

}  // namespace gcsim
