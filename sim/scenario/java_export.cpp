#include "sim/scenario/java_export.h"

#include <fmt/core.h>

#include "sim/base/embedded.h"
#include "sim/scenario/analysis.h"
#include "sim/scenario/java_steps.h"
#include "sim/scenario/walk.h"

namespace gcsim {
namespace {

struct Survey {
  JavaTraits traits;
  bool sleeps;

  template <class Action>
  void operator()(const Action& action) {
    ++traits.size;
    note(action);
  }

  void note(const auto& /*action*/) {}

  void note(const step::Threads& /*action*/) { traits.threads = true; }
  void note(const step::Rate& /*action*/) { traits.lifetimes = traits.clock = true; }
  void note(const step::Loop& action) { traits.clock |= action.duration != never; }
  void note(const step::Sleep& action) { traits.clock |= action.time % millisecond != 0; }
  void note(const step::Critical& /*action*/) { traits.clock |= !sleeps; }
};

JavaLines classes(const Scenario& scenario, const JavaNames& names) {
  JavaLines lines;
  for (std::uint32_t index = 0; index < scenario.classes.size(); ++index) {
    const ScenarioClass& type = scenario.classes[index];
    if (type.name == "Object") continue;
    std::string line = fmt::format("static class {} {{", names.type(index));
    for (const auto& field : type.fields) line += fmt::format(" {} {};", field.type.name, JavaNames::field(field.name));
    lines.push_back(line + (names.type(index) == type.name ? " }" : " } // " + java_escaped(type.name)));
  }
  return lines;
}

/// The variables, the steps, and `main`.
JavaLines program(const Scenario& scenario, const JavaTraits& traits, JavaSteps& writer) {
  JavaLines steps = writer.statements(scenario.steps);
  if (traits.threads) steps.emplace_back("Worker.joinAll();");
  JavaLines members;
  JavaLines shared;
  JavaLines of_threads;
  for (step::VariableIndex index = 0; index < scenario.variables.size(); ++index) {
    const std::string& name = writer.names().variable(index);
    if (scenario.variables[index].rescues) {
      members.push_back(fmt::format("static volatile Object {};", name));
      continue;
    }
    (scenario.variables[index].per_thread ? of_threads : shared) += writer.declaration(index);
    // A last use keeps the variable a root to the end.
    if (!traits.variables_are_fields()) steps.push_back(fmt::format("largeSink = {};", name));
  }
  if (draws_numbers(scenario))
    shared.push_back(fmt::format("java.util.Random random = new java.util.Random({}L);", scenario.seed));
  const std::string main = "public static void main(String[] args) throws Exception";
  if (!traits.variables_are_fields()) return members += java_block(main, shared += steps);

  // A constructor that set each field would outgrow the limit on a method.
  for (std::string& line : shared) {
    if (line.ends_with(" = null;")) line.replace(line.find(" = "), line.npos, ";");
  }
  members += shared;
  const std::optional<step::VariableIndex> last = last_variable_of_main(scenario);
  const std::string kept = last ? writer.names().variable(*last) : "null";
  if (traits.threads) members += java_block("abstract static class Variables extends Worker", of_threads);
  members += java_block("void steps() throws Exception", steps += {"largeSink = this;", "largeSink = " + kept + ";"});
  return members += java_block(main, {"new Twin().steps();"});
}

std::string heading(const Scenario& scenario, std::string_view flags) {
  std::string text;
  if (!scenario.title.english.empty()) text += fmt::format("// {}\n", java_escaped(scenario.title.english));
  return text + fmt::format("// javac Twin.java && java {}{}Twin\n", java_escaped(flags), flags.empty() ? "" : " ");
}

}  // namespace

std::string java_program(const Scenario& scenario, const JavaOptions& options) {
  Survey survey{.sleeps = options.sleeps};
  for_each_action(scenario.steps, survey);
  JavaSteps writer{scenario, options, survey.traits};
  const JavaLines main = program(scenario, survey.traits, writer);

  JavaLines members{"// Garbage passes through these fields, so that the JIT compiler cannot remove it.",
                    "static Object sink;", "static volatile Object largeSink;", "static boolean always = true;"};
  members += classes(scenario, writer.names());
  members += writer.members();
  std::string text = heading(scenario, options.flags) +
                     "@SuppressWarnings({\"unchecked\", \"deprecation\", \"removal\"})\npublic class Twin {\n";
  for (const std::string& line : members) text += "  " + line + "\n";
  text += "\n";
  for (const std::string& line : main) text += "  " + line + "\n";
  std::set<std::string> helpers = writer.helpers();
  if (survey.traits.threads) helpers.insert("threads");
  for (const std::string& helper : helpers)
    text.append("\n").append(embedded_text("sim/scenario/java/" + helper + ".java").value());
  return text + "}\n";
}

}  // namespace gcsim
