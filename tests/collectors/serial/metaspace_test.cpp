#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tests/support/run.h"

using namespace gcsim;
using namespace gcsim::testing;

TEST_CASE("classes of any size take the Metaspace that they take in a real JVM") {
  struct Real {
    Jdk jdk;
    int class_kb;
    int classes;
    int loaders;
    double used_kb;
    double committed_kb;
  };
  constexpr Real runs[]{{Jdk::v8, 1, 100, 10, 3866, 6272},    {Jdk::v8, 4, 600, 1, 5264, 7168},
                        {Jdk::v8, 5, 1, 200, 4563, 18816},    {Jdk::v8, 10, 100, 10, 13950, 16256},
                        {Jdk::v8, 12, 10, 60, 10709, 12928},  {Jdk::v8, 20, 100, 10, 24643, 27264},
                        {Jdk::v8, 48, 1, 200, 13163, 18816},  {Jdk::v8, 64, 10, 60, 41771, 43648},
                        {Jdk::v11, 1, 100, 10, 4625, 6272},   {Jdk::v11, 4, 600, 1, 6042, 7168},
                        {Jdk::v11, 5, 1, 200, 5266, 18816},   {Jdk::v11, 10, 100, 10, 14688, 16256},
                        {Jdk::v11, 12, 10, 60, 11426, 12928}, {Jdk::v11, 20, 100, 10, 25372, 27264},
                        {Jdk::v11, 48, 1, 200, 13870, 18816}, {Jdk::v11, 64, 10, 60, 42468, 43648},
                        {Jdk::v17, 1, 100, 10, 1254, 1536},   {Jdk::v17, 4, 600, 1, 2613, 2752},
                        {Jdk::v17, 5, 1, 200, 1186, 2368},    {Jdk::v17, 10, 100, 10, 11523, 11840},
                        {Jdk::v17, 12, 10, 60, 9942, 10496},  {Jdk::v17, 20, 100, 10, 32612, 32960},
                        {Jdk::v17, 48, 1, 200, 10549, 14336}, {Jdk::v17, 64, 10, 60, 39119, 39296},
                        {Jdk::v21, 1, 100, 10, 1235, 1536},   {Jdk::v21, 4, 600, 1, 2695, 2816},
                        {Jdk::v21, 5, 1, 200, 1173, 2368},    {Jdk::v21, 10, 100, 10, 11489, 11776},
                        {Jdk::v21, 12, 10, 60, 9928, 10496},  {Jdk::v21, 20, 100, 10, 32586, 32960},
                        {Jdk::v21, 48, 1, 200, 10547, 14336}, {Jdk::v21, 64, 10, 60, 39102, 39296}};
  for (const Real& real : runs) {
    const std::string scenario =
        fmt::format("steps: [{{list: l}}, {{repeat: {}, steps: [{{load-classes: {}, size: {}K, into: l}}]}}]",
                    real.loaders, real.classes, real.class_kb);
    INFO(scenario, " on JDK number ", static_cast<int>(real.jdk));
    const auto metaspace = run("-XX:+UseSerialGC -Xms256m -Xmx256m -XX:MetaspaceSize=200m", scenario, real.jdk)
                               .end.usage.metaspace.total();
    // The JIT compiler's profiles make up to 128K, and one more chunk can take a whole step of committing.
    const double step_kb = real.jdk <= Jdk::v11 ? 256 : 128;
    CHECK(std::abs(static_cast<double>(metaspace.used) / KB - real.used_kb) <= 128);
    CHECK(std::abs(static_cast<double>(metaspace.committed) / KB - real.committed_kb) <=
          std::min(step_kb, 128 + 0.02 * real.committed_kb));
  }
}

TEST_CASE("loaders of mixed sizes stay within what is committed, and give back all that they took") {
  const auto scenario = [](int seed, int passes) {
    return fmt::format(R"(
seed: {}
steps:
  - {{cache: c, slots: 40, evict: random}}
  - repeat: {}
    steps:
      - {{load-classes: 1, size: 1, into: c}}
      - {{chance: 0.5, then: [{{load-classes: 9, size: 3K, into: c}}], else: [{{load-classes: 5, size: 21K, into: c}}]}}
      - {{chance: 0.2, then: [{{load-classes: 3, size: 64K, into: c}}]}}
      - {{chance: 0.05, then: [gc]}}
  - clear: c
  - gc
)",
                       seed, passes);
  };
  for (const Jdk jdk : all_jdks) {
    const Recording idle = run("-XX:+UseSerialGC", scenario(0, 1), jdk);
    for (int seed = 1; seed <= 3; ++seed) {
      const Recording busy = run("-XX:+UseSerialGC", scenario(seed, 600), jdk);
      CHECK(std::ranges::all_of(busy.pauses, [](const PauseRecord& pause) {
        const MetaspaceUsage::Part part = pause.after.metaspace.total();
        return part.used <= part.capacity && part.capacity <= part.committed && part.committed <= part.reserved;
      }));
      CHECK(busy.end.usage.metaspace.total().used == idle.end.usage.metaspace.total().used);
      CHECK(busy.end.usage.metaspace.total().capacity == idle.end.usage.metaspace.total().capacity);
    }
  }
}

TEST_CASE("the class space runs out where it does in a real JVM") {
  struct Real {
    Jdk jdk;
    std::string_view flag;
    std::ptrdiff_t loaders;
  };
  constexpr Real runs[]{{Jdk::v8, "CompressedClassSpaceSize=6m", 143},
                        {Jdk::v8, "MaxMetaspaceSize=10000001", 31},
                        {Jdk::v11, "CompressedClassSpaceSize=1m", 15},
                        {Jdk::v17, "CompressedClassSpaceSize=1m", 504},
                        {Jdk::v21, "CompressedClassSpaceSize=6m", 504}};
  for (const Real& real : runs) {
    INFO(real.flag, " on JDK number ", static_cast<int>(real.jdk));
    const Recording result =
        run(fmt::format("-XX:+UseSerialGC -Xms1g -Xmx1g -XX:{}", real.flag),
            "steps: [{list: l}, {repeat: forever, steps: [{load-classes: 50, size: 1K, into: l}, {print: '@'}]}]",
            real.jdk);
    CHECK(std::ranges::count(result.log, '@') == real.loaders);
    CHECK(result.end.error == "Compressed class space");
  }
}

TEST_CASE("what unloading leaves committed brings the next collections where they come in a real JVM") {
  struct Real {
    Jdk jdk;
    std::string_view load;
    int loaders;
    std::vector<std::ptrdiff_t> collected_after;  ///< So many loaders.
  };
  const Real runs[]{{Jdk::v8, "100, size: 16K, as: t", 46, {9, 18, 27, 36, 45}},
                    {Jdk::v8, "8, size: 3K, into: c", 2000, {195, 422, 856, 1707}},
                    {Jdk::v8, "200, size: 2500, into: c", 100, {29, 72}},
                    {Jdk::v11, "150, size: 4K, as: t", 100, {23, 51, 79}},
                    {Jdk::v11, "8, size: 3K, into: c", 2000, {195, 421, 853, 1699}},
                    {Jdk::v11, "60, size: 24K, into: c", 60, {8, 16, 27, 42}},
                    {Jdk::v17, "150, size: 4K, as: t", 100, {34, 67}},
                    {Jdk::v17, "200, size: 2500, into: c", 100, {41, 71}},
                    {Jdk::v21, "150, size: 4K, as: t", 100, {32, 63, 94}},
                    {Jdk::v21, "200, size: 2500, into: c", 100, {38, 65, 91}}};
  for (const Real& real : runs) {
    const std::string scenario = fmt::format(
        "steps: [{{cache: c, slots: {}, evict: random}}, {{repeat: {}, steps: [{{load-classes: {}}}, {{print: "
        "'@'}}]}}]",
        real.loaders / 8, real.loaders, real.load);
    INFO(scenario, " on JDK number ", static_cast<int>(real.jdk));
    const std::string log = run("-XX:+UseSerialGC -Xms1g -Xmx1g -Xmn900m -verbose:gc", scenario, real.jdk).log;
    std::vector<std::ptrdiff_t> collected_after;
    for (std::size_t at = log.find("Full"); at != log.npos; at = log.find("Full", at + 1)) {
      collected_after.push_back(std::ranges::count(log.substr(0, at), '@'));
    }
    CHECK(collected_after == real.collected_after);
  }
}
