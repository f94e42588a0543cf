#include "tests/support/random_program.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <string_view>

#include "sim/base/random.h"

namespace gcsim::testing {
namespace {

// $n is a variable that always holds a Node, $f one of its fields, and $c a cache. `x` may be null.
constexpr std::array<std::string_view, 24> moves{
    "{new: Node, as: $n}",
    "{new: Node, as: $n.$f}",
    "{new: Node, as: x}, {set: x.next, to: $n}, {set: $n, to: x}, {add: x, into: $c}",
    "{set: $n.$f, to: $n}",
    "{set: 'table[random]', to: $n}",
    "{set: $n.$f, to: 'table[random]'}",
    "{set: x, to: $n.$f}, {drop: $n.$f}, {new: 300, count: 40}, {set: 'table[random]', to: x}, {drop: x}",
    "{set: x, to: 'table[7]'}, {drop: 'table[7]'}, {sleep: 1ms}, {set: $n.$f, to: x}, {set: 'table[7]', to: $n}",
    "{tree: Pair, depth: 5, as: 'table[random]'}",
    "{new: 100..9000, count: 12, into: $c}",
    "{new: 2K..40K, count: 5, into: $c}",
    "{new: 100K..700K, as: $n.$f}",
    "{new: 'Object[3000]', as: x}, {set: 'x[random]', to: $n}, {set: 'x[2999]', to: $n}, {set: $n.$f, to: x}",
    "{chance: 0.1, then: [{new: 'Object[150K]', as: x}, {set: 'x[random]', to: $n}, {set: $n.$f, to: x}]}",
    "{new: 200, count: 2500}",
    "{new: 1200K}",
    "{new: Node, into: list, count: 9}, {chance: 0.1, then: [{clear: list}]}",
    "{weak: $n, into: $c}",
    "{new: 20K, as: x}, {soft: x, into: $c}, {drop: x}",
    "{phantom: $n, as: 'table[random]'}",
    "{new: Node, as: x, finalize: true}, {set: x.next, to: $n}, {drop: x}",
    "{load-classes: 3, size: 30K, as: 'table[3]'}",
    "{rate: 200M/s, for: 2ms, lifetimes: {1ms: 80%, 9ms: 20%}}",
    "{chance: 0.02, then: [gc]}",
};

template <std::size_t N>
std::string_view one_of(Random& random, const std::array<std::string_view, N>& choices) {
  return choices[random.below(N)];
}

std::string filled_in(std::string_view move, Random& random) {
  std::string text;
  for (std::size_t i = 0; i < move.size(); ++i) {
    if (move[i] != '$') {
      text += move[i];
    } else if (move[++i] == 'f') {
      text += one_of(random, std::array<std::string_view, 3>{"left", "right", "next"});
    } else {
      text += fmt::format("{}{}", move[i], random.below(move[i] == 'n' ? 4 : 2));
    }
  }
  return text;
}

}  // namespace

std::string random_program(std::int64_t seed) {
  Random random{seed * 7919};
  std::string text = fmt::format(R"(seed: {}
classes:
  Node: {{left: ref, right: ref, next: ref, value: long}}
  Pair: {{first: ref, second: ref}}
steps:
  - {{new: Node, as: x}}
  - {{new: 'Object[300]', as: table}}
  - {{cache: c0, slots: {}}}
  - {{cache: c1, slots: {}, evict: random}}
  - list: list
)",
                                 seed, 20 + random.below(400), 20 + random.below(400));
  for (int node = 0; node < 4; ++node) text += fmt::format("  - {{new: Node, as: n{}}}\n", node);
  for (int loop = 0; loop < 3; ++loop) {
    text += fmt::format("  - {{repeat: {}, steps: [", 10 + random.below(30));
    for (int step = 0; step < 14; ++step) text += filled_in(one_of(random, moves), random) + ", ";
    text += fmt::format("{{sleep: 0ms..{}ms}}]}}\n", random.below(40));
  }
  return text + "  - {repeat: 3, steps: [gc, {sleep: 50ms}]}\n  - print: the end\n";
}

std::string random_flags(std::int64_t seed) {
  using Choices = std::array<std::string_view, 4>;
  Random random{seed * 104729};
  std::string flags{one_of(random, Choices{"-Xms16m -Xmx16m", "-Xms8m -Xmx64m", "-Xmx48m -Xmn4m", "-Xms96m -Xmx96m"})};
  flags += one_of(random, Choices{"", "", " -XX:MaxTenuringThreshold=1", " -XX:SurvivorRatio=2"});
  flags += one_of(random, Choices{"", "", " -XX:PretenureSizeThreshold=8k", " -XX:ParallelGCThreads=1"});
  flags += one_of(random, Choices{"", "", " -XX:MetaspaceSize=6m", " -XX:SoftRefLRUPolicyMSPerMB=0"});
  flags += one_of(random, Choices{"", "", " -XX:-UseCompressedOops", " -XX:-UseTLAB"});
  return flags;
}

std::int64_t seeds() {
  const char* text = std::getenv("GCSIM_SEEDS");
  return text != nullptr ? std::atoll(text) : 12;
}

}  // namespace gcsim::testing
