#include "sim/scenario/java_export.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

namespace gcsim {
namespace {

std::string java(const std::string& text, const JavaOptions& options = {}) {
  return java_program(parse_scenario(text, "s"), options);
}
bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST_CASE("a slot is drawn before a length, and variables stay roots to the end") {
  const std::string program = java("seed: -3\nsteps: [{cache: c, slots: 5, evict: random}, {new: 1K..4K, into: c}]");
  CHECK(has(program, "new java.util.Random(-3L)"));
  CHECK(has(program, "slots[random.nextInt(slots.length)] = new byte[1024 + random.nextInt(3073)];"));
  CHECK(has(program, "largeSink = v_c;"));
}

TEST_CASE("only small garbage stays in the sink") {
  CHECK(has(java("steps: [{new: 1K}]"), " sink = new byte[1024];"));
  CHECK(has(java("steps: [{new: 256K}]"), "largeSink = new byte[262144]; largeSink = null;"));
}

TEST_CASE("without sleeps, the draws stay") {
  const std::string program = java("steps: [{sleep: 5ms}, {sleep: 0ms..20ms}]", {.sleeps = false});
  CHECK(!has(program, "sleep("));
  CHECK(has(program, "random.nextInt(21);"));
}

TEST_CASE("users' names and text stay text") {
  const std::string program = java(R"(
title: "*/ \\u000a int broken; \n 标题"
classes: {String: {class: ref, 下: ref}}
steps:
  - {new: String, as: 对象}
  - {new: 1K, as: 对象.class}
  - print: '"quoted" \u0022 中'
)");
  CHECK(std::ranges::all_of(program, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
  CHECK(has(program, R"(// */ \\u000a int broken; \n \u6807\u9898)"));
  CHECK(has(program, "((Class$0) v$0).class$ = new byte[1024];"));
  CHECK(has(program, R"("\"quoted\" \\u0022 \u4e2d".getBytes("UTF-8"))"));
}

TEST_CASE("a long scenario is cut into methods that javac takes") {
  std::string text = "steps:\n";
  for (int i = 0; i < 5000; ++i) text += "- {new: 1K, as: a}\n";
  CHECK(has(java(text), "void part5() throws Exception"));
}

}  // namespace
}  // namespace gcsim
