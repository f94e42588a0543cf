#include <doctest/doctest.h>

#include <tuple>

#include "tests/support/random_program.h"
#include "tests/support/run.h"

namespace gcsim::testing {
namespace {

class TotalsCheck final : public Listener {
 public:
  std::size_t checks = 0;

  using Listener::on;
  void on(const RunStarted& run) override { map_ = &run.map; }
  void on(const PauseBegan&) override { check(); }
  void on(const PauseEnded&) override { check(); }

 private:
  static auto figures_of(const std::vector<Area>& areas) {
    std::vector<std::tuple<Role, std::string_view, Bytes, Bytes>> figures;
    figures.reserve(areas.size());
    for (const Area& area : areas) figures.emplace_back(area.role, area.name, area.used, area.capacity);
    return figures;
  }

  void check() {
    ++checks;
    CHECK(map_->area_count() == map_->areas().size());
    CHECK(figures_of(map_->area_totals()) == figures_of(map_->HeapMap::area_totals()));
  }

  const HeapMap* map_ = nullptr;
};

TEST_CASE("The totals that pictures of a large heap show are the sums of its regions") {
  for (const Jdk jdk : {Jdk::v8, Jdk::v17}) {
    for (std::int64_t seed = 0; seed < 4; ++seed) {
      TotalsCheck totals;
      run_unverified({.jdk = jdk, .flags = {"-XX:+UseG1GC -Xms8m -Xmx64m"}}, random_program(seed), {&totals});
      CHECK(totals.checks > 0);
    }
  }
}

}  // namespace
}  // namespace gcsim::testing
