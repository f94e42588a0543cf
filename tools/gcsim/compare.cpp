#include <set>

#include "sim/base/spelling.h"
#include "sim/command/file_clashes.h"
#include "sim/command/output_file.h"
#include "sim/compare/report.h"
#include "sim/view/view.h"
#include "tools/gcsim/subcommand.h"

namespace gcsim::cli {
namespace {

constexpr Option compare_options[] = {
    {"collectors", "A,B,...", "these collectors (default: all that the JDK has)"},
    {"jdks", "8,17,...", "these JDKs"},
    {"vary", "FLAG=A,B,...", "these values of a flag, such as Xmx=64m,128m; may be repeated"},
    {"format", "table|csv|json|html", "default: by the output's extension, or a table"},
    {"lang", "en|zh", "the language that a page opens in (default: en)"},
    {"output,o", "FILE", "write there instead of to stdout"},
};

auto report_named(const std::string& format) {
  if (format == "table") return comparison_table;
  if (format == "csv") return comparison_csv;
  if (format == "json") return comparison_json;
  throw UserError{fmt::format("--format: '{}' is not table, csv, json or html.", format)};
}

std::string format_of(const std::string& path) {
  const std::string name = lower_case(path);
  if (name.ends_with(".xlsx") || name.ends_with(".xls") || name.ends_with(".ods")) {
    throw UserError{"For a spreadsheet, name a .csv file."};
  }
  if (name.ends_with(".html") || name.ends_with(".htm")) return "html";
  return name.ends_with(".csv") ? "csv" : name.ends_with(".json") ? "json" : "table";
}

void say_notices_once(std::span<const VariantResult> results) {
  std::set<std::string> said;
  for (const VariantResult& result : results) {
    if (!result.setup) continue;
    for (const std::string& notice : result.setup->config.notices) {
      if (said.insert(notice).second) say(fmt::format("{}: {}", result.label, notice));
    }
  }
}

int run_comparison(const Invocation& invocation) {
  const Scenario scenario = invocation.scenario();
  const std::string path = invocation.value("output").value_or("-");
  const std::string format = lower_case(invocation.value("format").value_or(format_of(path)));
  const auto report = format == "html" ? nullptr : report_named(format);
  const Language language = invocation.parsed("lang", parse_language).value_or(Language::english);
  refuse_clashes({{scenario.path, "the scenario"}, {path, "the output"}});

  Request request = invocation.request;
  request.logs_to_stdout_only = true;
  request.default_log = false;
  const Axes axes{invocation.listed("jdks"), invocation.listed("collectors"), invocation.values("vary")};
  const std::vector<Variant> variants = variants_of(request, axes, scenario, invocation.collectors);

  Listener* stop = &stop_on_signal();
  OutputFile output{path};
  if (report == nullptr) {
    const ComparisonPage page{variants, scenario, invocation.collectors, {.language = language, .also = stop}};
    if (was_signalled()) return 0;
    say_notices_once(page.results);
    output.write(page.html);
  } else {
    const auto results =
        compare(variants, scenario, invocation.collectors, [&](auto&&...) { return std::vector{stop}; });
    if (was_signalled()) return 0;
    say_notices_once(results);
    output.write(report(results));
  }
  output.commit();
  return 0;
}

}  // namespace

const Subcommand compare_command{
    .name = "compare",
    .operands = "[JVM flags] SCENARIO",
    .summary = "collectors, JDKs or flag values side by side",
    .options = compare_options,
    .examples =
        "gcsim compare testgc\n"
        "gcsim compare -o collectors.html testgc\n"
        "gcsim compare --jdks 8,21 --collectors parallel,g1 -Xmx64m testgc\n"
        "gcsim compare -XX:+UseSerialGC --vary Xmn=2m,4m,8m -o sizes.csv testgc",
    .run = run_comparison,
};

}  // namespace gcsim::cli
