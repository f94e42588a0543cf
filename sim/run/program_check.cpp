#include "sim/run/program_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace gcsim {
namespace {

using Claim = step::Check::Claim;

struct Words {
  std::string_view english;
  std::string_view chinese;
};

/// In the order of `Claim`.
constexpr std::array<Words, 9> claim_words{{{"in eden", "在 Eden 区"},
                                            {"in a survivor space", "在 Survivor 区"},
                                            {"in the young generation", "在新生代"},
                                            {"in the old generation", "在老年代"},
                                            {"humongous", "是巨型对象"},
                                            {"still in the heap", "仍在堆中"},
                                            {"gone", "已被回收"},
                                            {"a cleared reference", "是已清除的引用"},
                                            {"a reference that is not cleared", "是未清除的引用"}}};

Prose words_for(Claim claim) {
  const auto [english, chinese] = claim_words[static_cast<std::size_t>(claim)];
  return {std::string{english}, std::string{chinese}};
}

Prose words_for_age(unsigned age) { return {fmt::format("of age {}", age), fmt::format("年龄为 {}", age)}; }

Claim whereabouts(const Mutator& mutator, ObjectId id) {
  switch (mutator.role_of(id)) {
    case Role::eden: return Claim::eden;
    case Role::survivor:
    case Role::to_space: return Claim::survivor;
    case Role::old: return Claim::old;
    case Role::humongous: return Claim::humongous;
    default: return Claim::alive;
  }
}

/// The most exact truth about the object, on the subject of the claim.
Claim truth(Claim claim, Mutator& mutator, ObjectId id) {
  if (id == null) return Claim::gone;
  if (claim != Claim::cleared && claim != Claim::not_cleared) return whereabouts(mutator, id);
  Object& object = mutator.vm().heap[id];
  if (!object.is_reference())
    throw ProgramFault{"Only a soft, weak or phantom reference is ever cleared. Use 'is: gone'."};
  return object.referent() == null ? Claim::cleared : Claim::not_cleared;
}

bool implies(Claim fact, Claim claim) {
  return fact == claim || (claim == Claim::alive && fact != Claim::gone) ||
         (claim == Claim::young && (fact == Claim::eden || fact == Claim::survivor)) ||
         (claim == Claim::old && fact == Claim::humongous);
}

struct Failure {
  Prose claimed;
  Prose found;
};

std::optional<Failure> first_failure(const step::Check& check, Mutator& mutator, ObjectId id) {
  for (const Claim claim : check.claims) {
    const Claim fact = truth(claim, mutator, id);
    if (!implies(fact, claim)) return Failure{words_for(claim), words_for(fact)};
  }
  if (!check.age || (id != null && mutator.vm().heap[id].age == *check.age)) return std::nullopt;
  return Failure{words_for_age(*check.age),
                 id == null ? words_for(Claim::gone) : words_for_age(mutator.vm().heap[id].age)};
}

}  // namespace

void check(const step::Check& claims, const Scenario& scenario, ProgramData& data, Mutator& mutator) {
  mutator.poll();
  ObjectId id = data.load(claims.place);
  if (id == null && claims.place.path.empty()) id = data.dropped_object(claims.place.variable);
  const std::optional<Failure> failure = first_failure(claims, mutator, id);
  if (!failure) return;
  const auto& [claimed, found] = *failure;
  const std::string name = spelled(scenario, claims.place);
  if (!mutator.vm().config.overrides_scenario) {
    throw ProgramFault{fmt::format("The check fails: '{}' should be {}, but is {}. 'gcsim explain' shows why.", name,
                                   claimed.english, found.english)};
  }
  mutator.say(fmt::format("The scenario expects {} to be {}, but with these flags it is {}.", name, claimed.english,
                          found.english),
              fmt::format("场景预期 {} {}，但在当前参数下它{}。", name, claimed.chinese, found.chinese));
}

}  // namespace gcsim
