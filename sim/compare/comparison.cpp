#include "sim/compare/comparison.h"

#include <algorithm>
#include <exception>

#include "sim/base/errors.h"
#include "sim/base/parallel.h"
#include "sim/base/spelling.h"
#include "sim/heap/verifier.h"
#include "sim/run/simulation.h"

namespace gcsim {
namespace {

// The JVM wraps its reason in lines that are always the same.
std::string reason_of(const JvmRefusal& refusal) {
  const std::string text = refusal.out + refusal.err;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with("Error occurred") && !line.empty()) return std::string{line};
  }
  return refusal.hint;
}

}  // namespace

std::string_view VariantResult::outcome() const {
  return setup ? outcome_names[static_cast<std::size_t>(totals.outcome.value())] : "refused";
}

std::vector<VariantResult> compare(const std::vector<Variant>& variants, const Scenario& scenario,
                                   CollectorDescriptors collectors, const VariantWatchers& watchers) {
  std::vector<VariantResult> results(variants.size());
  std::vector<std::exception_ptr> refusals(variants.size());
  in_parallel(variants.size(), [&](std::size_t index) {
    VariantResult& result = results[index];
    result.label = variants[index].label;
    try {
      const Setup& setup = result.setup.emplace(set_up(variants[index].request, scenario, collectors));
      std::vector<Listener*> listeners = watchers ? watchers(index, setup) : std::vector<Listener*>{};
      listeners.push_back(&result.totals);
      result.error = simulate(setup.config, *setup.collector, scenario, listeners).error;
    } catch (const MissingCollector& missing) {
      result.error = missing.lack;
      refusals[index] = std::current_exception();
    } catch (const JvmRefusal& refusal) {
      result = {.label = result.label, .error = reason_of(refusal)};
      refusals[index] = std::current_exception();
    } catch (LostObject& lost) {
      const std::string story =
          fmt::format("{}: {}. Run that variant by itself to see how.", result.label, lost.what());
      static_cast<std::logic_error&>(lost) = std::logic_error{story};
      throw;
    }
  });
  if (!refusals.empty() && std::ranges::count(refusals, nullptr) == 0) std::rethrow_exception(refusals.front());
  return results;
}

}  // namespace gcsim
