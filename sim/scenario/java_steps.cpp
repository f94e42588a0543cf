#include "sim/scenario/java_steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/base/characters.h"

namespace gcsim {
namespace {

/// A method's code is limited to 64K, and the JIT compilers leave one above 8000 bytes alone.
constexpr std::size_t longest_method_source = 12'000;

std::size_t characters(const JavaLines& lines) {
  std::size_t total = 0;
  for (const std::string& line : lines) total += line.size() - line.find_first_not_of(' ');
  return total;
}

/// `lines`, continued by a block such as `else {...}`.
JavaLines followed_by(JavaLines lines, const std::string& head, const JavaLines& body) {
  lines.pop_back();
  return lines += java_block("} " + head, body);
}

JavaLines printing(std::string_view text) {
  constexpr std::size_t longest_literal = 8000;
  JavaLines lines;
  while (!text.empty()) {
    std::size_t length = std::min(text.size(), longest_literal);
    while (length < text.size() && continues_character(text[length])) ++length;
    const std::string literal = java_escaped(text.substr(0, length));
    lines.push_back(literal.find("\\u") == literal.npos
                        ? fmt::format("System.out.print(\"{}\");", literal)
                        : fmt::format("System.out.write(\"{}\".getBytes(\"UTF-8\"));", literal));
    text.remove_prefix(length);
  }
  return lines;
}

}  // namespace

JavaLines& operator+=(JavaLines& lines, const JavaLines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
  return lines;
}

JavaLines java_block(const std::string& head, const JavaLines& body) {
  JavaLines lines{head + " {"};
  for (const std::string& line : body) lines.push_back("  " + line);
  lines.emplace_back("}");
  return lines;
}

JavaSteps::JavaSteps(const Scenario& scenario, const JavaOptions& options, const JavaTraits& traits)
    : scenario_{scenario},
      options_{options},
      traits_{traits},
      names_{scenario},
      classes_with_field_(scenario.field_names.size()) {
  for (std::uint32_t type = 0; type < scenario.classes.size(); ++type) {
    for (const std::uint32_t field : scenario.classes[type].references) classes_with_field_[field].push_back(type);
  }
  if (traits.clock) helpers_.insert(options.sleeps ? "real_clock" : "skipping_clock");
}

JavaLines JavaSteps::statements(const Steps& steps) {
  JavaLines calls;
  JavaLines lines;
  std::size_t size = 0;
  for (const Step& step : steps) {
    const JavaLines more = std::visit([this](const auto& action) { return write(action); }, step.action);
    lines += more;
    size += characters(more);
    if (size > longest_method_source && traits_.variables_are_fields()) {
      calls += in_own_method(std::exchange(lines, {}));
      size = 0;
    }
  }
  return calls += lines;
}

JavaLines JavaSteps::in_own_method(const JavaLines& body) {
  const std::string name = fresh("part");
  (in_thread_ ? thread_members_ : members_) += java_block(fmt::format("void {}() throws Exception", name), body);
  return {name + "();"};
}

JavaLines JavaSteps::repeated(std::uint64_t times, const JavaLines& body) {
  if (times == 1) return body;
  return java_block(fmt::format("for (long {0} = 0; {0} < {1}L; {0}++)", fresh("i"), times), body);
}

JavaLines JavaSteps::branch(const std::string& condition, const Steps& then, const Steps& otherwise) {
  JavaLines lines = java_block(fmt::format("if ({})", condition), statements(then));
  return otherwise.empty() ? lines : followed_by(std::move(lines), "else", statements(otherwise));
}

JavaLines JavaSteps::expiry() const { return traits_.lifetimes ? JavaLines{"Lifetime.expire();"} : JavaLines{}; }

JavaLines JavaSteps::write(const step::New& step) {
  const Site& site = scenario_.sites[step.site];
  if (site.kind == Site::Kind::array) {
    return repeated(step.count,
                    deliver(step.target, fmt::format("new {}[{}]", site.element.name, draw(step.length)), step.small));
  }
  std::string type = names_.type(site.class_index);
  if (step.finalizer_site) {
    // The JVM would ignore an empty finalize method.
    const std::string body = step.rescuer ? names_.variable(*step.rescuer) + " = this;" : "always = true;";
    const std::string base = std::exchange(type, fresh("Finalized$"));
    members_.push_back(
        fmt::format("static final class {} extends {} {{ protected void finalize() {{ {} }} }}", type, base, body));
  }
  return repeated(step.count, deliver(step.target, fmt::format("new {}()", type), !step.finalizer_site));
}

JavaLines JavaSteps::write(const step::Tree& step) {
  const std::uint32_t class_index = scenario_.sites[step.site].class_index;
  const std::string type = names_.type(class_index);
  const std::vector<std::uint32_t>& fields = scenario_.classes[class_index].references;
  if (methods_.insert("tree" + type).second) {
    JavaLines children;
    for (const std::uint32_t field : fields) {
      const std::string name = JavaNames::field(scenario_.field_names[field]);
      // A chain may be deeper than the stack.
      children.push_back(
          fields.size() == 1
              ? fmt::format("for ({0} last = node; depth > 0; depth--) last = ({0}) (last.{1} = new {0}());", type,
                            name)
              : fmt::format("node.{} = tree{}(depth - 1);", name, type));
    }
    JavaLines body{fmt::format("{0} node = new {0}();", type)};
    body += java_block("if (depth > 0)", children);
    members_ += java_block(fmt::format("static {0} tree{0}(int depth)", type), body += {"return node;"});
  }
  return repeated(step.count, deliver(step.target, fmt::format("tree{}({})", type, step.depth), false));
}

JavaLines JavaSteps::write(const step::Copy& step) { return deliver(step.target, load(step.source)); }

JavaLines JavaSteps::write(const step::Drop& step) {
  JavaLines lines;
  for (const step::Place& place : step.places) lines += store(place, "null");
  return lines;
}

JavaLines JavaSteps::write(const step::NewList& step) {
  return store({step.variable}, "new java.util.ArrayList<Object>()");
}

JavaLines JavaSteps::write(const step::NewCache& step) {
  JavaLines lines = store({step.variable}, fmt::format("new Object[{}]", step.slots));
  if (scenario_.variables[step.variable].kind == Variable::Kind::cache)
    lines.push_back(fmt::format("next_{} = 0;", names_.variable(step.variable)));
  return lines;
}

JavaLines JavaSteps::write(const step::Clear& step) {
  const std::string& name = names_.variable(step.variable);
  const bool list = scenario_.variables[step.variable].kind == Variable::Kind::list;
  const JavaLines lines{list ? as_list(step.variable) + ".clear();"
                             : fmt::format("java.util.Arrays.fill((Object[]) {}, null);", name)};
  return traits_.threads ? java_block(fmt::format("synchronized ({})", name), lines) : lines;
}

JavaLines JavaSteps::write(const step::NewReference& step) {
  const char* queue = step.strength == step::NewReference::Strength::phantom ? ", null" : "";
  const std::string value =
      fmt::format("new java.lang.ref.{}<Object>({}{})", scenario_.sites[step.site].type, load(step.referent), queue);
  return repeated(step.count, deliver(step.target, value));
}

JavaLines JavaSteps::write(const step::LoadClasses& step) {
  helpers_.insert("loader");
  return deliver(step.target, fmt::format("new Loader().load({}, {})", step.classes, step.class_size), false);
}

JavaLines JavaSteps::write(const step::Loop& step) {
  const JavaLines body = statements(step.body);
  if (step.duration != never)
    return java_block(fmt::format("for (long {0} = now(); now() - {0} < {1}L; )", fresh("start"), step.duration), body);
  return step.times == step::Loop::forever ? java_block("while (always)", body) : repeated(step.times, body);
}

JavaLines JavaSteps::write(const step::Chance& step) {
  return branch(fmt::format("random.nextDouble() < {}", step.probability), step.then, step.otherwise);
}

JavaLines JavaSteps::write(const step::SinceJdk& step) {
  helpers_.insert("jdk");
  return branch(fmt::format("JDK >= {}", step.version), step.then, step.otherwise);
}

JavaLines JavaSteps::write(const step::Scope& step) {
  return followed_by(java_block("try", statements(step.body)), "finally", nulled(step.variables));
}

JavaLines JavaSteps::write(const step::Try& step) {
  JavaLines attempt = java_block("try", statements(step.body));
  const std::string head = fmt::format("catch (OutOfMemoryError {})", fresh("error"));
  return followed_by(std::move(attempt), head, statements(step.on_out_of_memory));
}

JavaLines JavaSteps::write(const step::Sleep& step) {
  const std::uint64_t whole = step.time / millisecond;
  const std::string time =
      step.extra_milliseconds == 0
          ? fmt::format("{}L", whole)
          : fmt::format("{}L + {}", whole, draw_below(std::to_string(step.extra_milliseconds + 1)));
  JavaLines lines;
  if (step.time % millisecond != 0) {
    lines.push_back(fmt::format("rest({}L);", step.time));
  } else if (options_.sleeps) {
    lines.push_back(fmt::format("Thread.sleep({});", time));
  } else if (traits_.clock) {
    lines.push_back(fmt::format("rest(({}) * 1000000);", time));
  } else if (step.extra_milliseconds > 0) {
    lines.push_back(draw_below(std::to_string(step.extra_milliseconds + 1)) + ";");
  }
  return lines += expiry();
}

JavaLines JavaSteps::write(const step::Gc& step) {
  constexpr std::array calls{"System.gc();", "inspectHeap();", "dumpHeap();", "command(\"gcRun\", null, null);",
                             "System.gc(); // Only a native agent can ask through JVMTI."};
  if (step.cause != step::Gc::Cause::system && step.cause != step::Gc::Cause::jvmti) helpers_.insert("outside");
  JavaLines lines = expiry();
  lines.emplace_back(calls[static_cast<std::size_t>(step.cause)]);
  return lines;
}

JavaLines JavaSteps::write(const step::Say& step) { return {"// " + java_escaped(step.text.english)}; }

JavaLines JavaSteps::write(const step::Print& step) {
  // Concatenation would allocate, and much more so from JDK 9 on.
  JavaLines lines;
  for (const auto& [text, list] : step.pieces) {
    lines += printing(text);
    if (!list) continue;
    const bool is_list = scenario_.variables[*list].kind == Variable::Kind::list;
    lines.push_back(fmt::format("System.out.print({});", is_list
                                                             ? as_list(*list) + ".size()"
                                                             : "((Object[]) " + names_.variable(*list) + ").length"));
  }
  return lines += {"System.out.println();"};
}

JavaLines JavaSteps::write(const step::Check& step) {
  return {fmt::format("// Here gcsim checks {}.", java_escaped(spelled(scenario_, step.place)))};
}

JavaLines JavaSteps::write(const step::Rate& step) {
  helpers_.insert("service");
  std::string times;
  std::string shares;
  for (const step::Rate::Lifetime& lifetime : step.lifetimes) {
    times += fmt::format("{}{}L", times.empty() ? "" : ", ", lifetime.time);
    shares += fmt::format("{}{}", shares.empty() ? "" : ", ", lifetime.share);
  }
  return {fmt::format("serve({}L, {}L, {}L, {}, {}, new long[] {{{}}}, new double[] {{{}}});", step.first_rate,
                      step.last_rate, step.duration, step.length.low, step.length.high, times, shares)};
}

JavaLines JavaSteps::write(const step::Threads& step) {
  in_thread_ = true;
  const JavaLines work = followed_by(java_block("try", statements(step.body)), "finally", nulled(step.variables));
  in_thread_ = false;
  JavaLines body = std::exchange(thread_members_, {});
  body += java_block("void work() throws Exception", work);
  const std::string type = fresh("Worker$");
  members_ += java_block(fmt::format("final class {} extends Variables", type), body);
  return repeated(step.count, {fmt::format("new {}().launch();", type)});
}

JavaLines JavaSteps::write(const step::Join& /*step*/) {
  return traits_.threads ? JavaLines{"Worker.joinAll();"} : JavaLines{};
}

JavaLines JavaSteps::write(const step::Critical& step) {
  helpers_.insert("critical");
  const std::string nanos =
      fmt::format("{}L + ({}) * 1000000L", step.stay.time, draw({0, step.stay.extra_milliseconds}));
  return {fmt::format("{}({});", options_.sleeps ? "Critical.stay" : "rest", nanos)};
}

}  // namespace gcsim
