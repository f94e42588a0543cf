// Random programs in each of CMS's modes, with cycles back to back so that stores fall into every phase.
#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "tests/support/random_program.h"
#include "tests/support/run.h"

namespace gcsim {
namespace {

TEST_CASE("the verifier finds nothing lost in any mode") {
  const char* wanted = std::getenv("GCSIM_SEEDS");
  const std::int64_t seeds = wanted != nullptr ? std::atoll(wanted) : 3;
  std::int64_t seed = 100;
  for (const char* mode :
       {"", "-XX:-UseParNewGC", "-XX:+CMSScavengeBeforeRemark", "-XX:-UseCMSCompactAtFullCollection",
        "-XX:CMSFullGCsBeforeCompaction=2", "-XX:+ExplicitGCInvokesConcurrent", "-XX:-CMSClassUnloadingEnabled",
        "-XX:-CMSPrecleaningEnabled -XX:MaxTenuringThreshold=0", "-XX:+CMSIncrementalMode"}) {
    std::size_t sweeps = 0;
    for (const std::int64_t last = seed + seeds; seed < last; ++seed) {
      const std::string flags = testing::random_flags(seed) + " -XX:+UseConcMarkSweepGC -XX:CMSTriggerInterval=0 " +
                                "-XX:CMSWaitDuration=3 -XX:CMSMaxAbortablePrecleanTime=5 " + mode;
      CAPTURE(seed);
      CAPTURE(flags);
      sweeps += testing::run(flags, testing::random_program(seed)).held("cms_swept").size();
    }
    CAPTURE(mode);
    CHECK(sweeps > 0);
  }
}

}  // namespace
}  // namespace gcsim
