#include <fmt/core.h>

#include <memory>

#include "sim/base/errors.h"
#include "sim/view/page.h"
#include "sim/view/timeline.h"
#include "sim/view/view.h"

namespace gcsim {
namespace {

constexpr std::size_t most_lanes = 40;
constexpr std::size_t most_rows_of_a_page = 600'000;

struct Lane {
  Lane(const Setup& setup, const Scenario& scenario, std::size_t most_rows)
      : narrators{setup, scenario}, timeline{narrators, labels, most_rows} {}

  view::Narrators narrators;
  view::Labels labels;
  view::Timeline timeline;
};

void write_totals(Fields& json, const Totals& totals) {
  json.number("elapsed", static_cast<double>(totals.elapsed()));
  json.number("pauses", static_cast<double>(totals.pauses.count));
  json.number("paused", static_cast<double>(totals.pauses.total));
  json.number("longest", static_cast<double>(totals.pauses.longest));
  json.number("throughput", totals.throughput());
}

}  // namespace

ComparisonPage::ComparisonPage(const std::vector<Variant>& variants, const Scenario& scenario,
                               CollectorDescriptors collectors, const ViewOptions& options) {
  if (variants.size() > most_lanes) {
    throw UserError{fmt::format("A page shows at most {} variants, and these are {}. Vary less, or write a .csv file.",
                                most_lanes, variants.size())};
  }
  std::vector<std::unique_ptr<Lane>> lanes(variants.size());
  results = compare(variants, scenario, collectors, [&](std::size_t index, const Setup& setup) {
    lanes[index] = std::make_unique<Lane>(setup, scenario, most_rows_of_a_page / variants.size());
    std::vector<Listener*> listeners{&lanes[index]->timeline};
    if (options.also != nullptr) listeners.push_back(options.also);
    return listeners;
  });

  view::Page page{"comparison", view::title_of(scenario), options.language};
  Fields& json = page.index();
  json.begin_list("variants");
  for (std::size_t index = 0; index < results.size(); ++index) {
    const VariantResult& result = results[index];
    json.begin_group("");
    json.text("label", result.label);
    json.text("outcome", result.outcome());
    json.text("error", result.error);
    if (result.setup) {
      write_totals(json, result.totals);
      lanes[index]->timeline.write(json);
      lanes[index]->labels.write(json);
    }
    json.end();
  }
  json.end();
  html = page.html();
}

}  // namespace gcsim
