#include "sim/explain/log_explainer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

// No JVM writes a longer line, so it is passed through as it comes.
constexpr std::size_t longest_line = 64 * KB;
constexpr std::size_t most_rows_held = 60;

// With a decimal point or comma.
Nanos parse_time(std::string_view text, Nanos unit) {
  constexpr Nanos longest = 1'000'000 * second;
  const std::size_t point = std::min(text.find_first_of(".,"), text.size());
  Nanos time = 0;
  for (const char digit : text.substr(0, point)) time = std::min(time * 10 + (digit - '0') * unit, longest);
  for (const char digit : text.substr(std::min(point + 1, text.size()))) time += (digit - '0') * (unit /= 10);
  return time;
}

bool opens_pause(const Fragment& fragment) {
  return !fragment.pattern->pause.empty() && fragment.pattern->part == "heap";
}

}  // namespace

LogExplainer::LogExplainer(const ExplainOptions& options, CollectorDescriptors collectors, Output& out)
    : options_{options}, out_{out}, catalogue_{options.language}, legend_{catalogue_}, origin_{collectors} {}

void LogExplainer::write(std::string_view text) {
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    line_ += text.substr(0, length);
    text.remove_prefix(length);
    const bool is_whole = line_.ends_with('\n');
    if (!is_whole && line_.size() < longest_line) return;
    if (is_in_overlong_line_ || line_.size() >= longest_line) {
      out_.write(line_);
    } else {
      read(line_);
    }
    is_in_overlong_line_ = !is_whole;
    line_.clear();
  }
}

void LogExplainer::read(std::string_view line) {
  const bool was_inside_brackets = reader_.is_inside_brackets();
  const std::vector<Fragment> fragments = reader_.read(line.substr(0, line.find_last_not_of("\r\n") + 1));
  // JDK 8's G1 gives the details of a pause on indented lines under it, and later JDKs its CPU time on a line of its
  // own.
  const bool is_detail = !fragments.empty() && (line.starts_with(' ') || fragments.back().pattern->label == "cpu");
  const bool begins_pause = std::ranges::any_of(fragments, opens_pause);
  const bool is_quiet = pause_.kind.empty() && (begins_pause || fragments.empty() || legend_.size() > most_rows_held);
  if (is_quiet || (pause_has_ended() && (begins_pause || !(is_detail || was_inside_brackets)))) catch_up();

  out_.write(line);
  knows_a_line_ |= !fragments.empty();
  legend_.add(fragments);
  for (const Fragment& fragment : fragments) {
    origin_.add(fragment);
    gather(fragment);
  }
}

void LogExplainer::gather(const Fragment& fragment) {
  const std::string_view kind = fragment.pattern->pause;
  if (kind == "failed") {
    pause_.failed = true;
  } else if (opens_pause(fragment) || kind == "mixed" || (!kind.empty() && pause_.kind == "plain")) {
    pause_.kind = kind;
  } else if (kind == "full" && pause_.kind == "young") {
    pause_.kind = "young_and_full";
  }
  if (pause_.kind.empty()) return;
  for (const Fragment::Field& field : fragment.fields) {
    if (field.name != "_") pause_.figures[fmt::format("{}.{}", fragment.part, field.name)] = field.text;
  }
}

bool LogExplainer::pause_has_ended() const {
  return pause_.figures.contains("heap.seconds") || pause_.figures.contains("heap.ms");
}

std::string LogExplainer::reading() {
  const auto figure = [&](std::string_view name) {
    const auto found = pause_.figures.find(name);
    return found == pause_.figures.end() ? std::string_view{} : found->second;
  };
  const auto freed = [&](std::string_view part) {
    return static_cast<std::int64_t>(parse_logged_size(figure(fmt::format("{}.before", part))).bytes) -
           static_cast<std::int64_t>(parse_logged_size(figure(fmt::format("{}.after", part))).bytes);
  };
  // What left the young generation and not the heap has gone to the old one.
  const bool proves_promotion = pause_.kind == "young" && !pause_.failed && !figure("young.after").empty() &&
                                figure("old.after").empty() && figure("heap.after").ends_with('K');
  const bool in_seconds = figure("heap.ms").empty();
  Words words{
      words::text("title", catalogue_.say(fmt::format("pause.{}.title", pause_.kind))),
      words::text("cause", figure("heap.cause")),
      words::duration(
          "time", in_seconds ? parse_time(figure("heap.seconds"), second) : parse_time(figure("heap.ms"), millisecond)),
      words::number("failed", pause_.failed),
      words::size("promoted", proves_promotion ? std::max<std::int64_t>(freed("young") - freed("heap"), 0) : 0)};
  for (const std::string_view name : {"heap.before", "heap.after", "heap.used", "heap.capacity", "young.before",
                                      "young.after", "old.before", "old.after"}) {
    words.push_back(words::text(name, figure(name)));
  }
  const std::string cause = fmt::format("cause.{}", figure("heap.cause"));
  const bool tells_cause = catalogue_.has(cause) && causes_told_.insert(cause).second;
  return options_.margin.paragraph(catalogue_.say("log.pause", words), Style::heading) +
         options_.margin.bullet(tells_cause ? catalogue_.say(cause) : "");
}

void LogExplainer::catch_up() {
  if (pause_has_ended()) {
    out_.write(reading());
    origin_.add(pause_.figures);
    pause_ = {};
  }
  out_.write(legend_.take(options_.margin));
  if (options_.explains_all) legend_.forget();
}

void LogExplainer::finish() {
  if (!line_.empty() || is_in_overlong_line_) write("\n");
  catch_up();
  const Margin& margin = options_.margin;
  if (!knows_a_line_) return out_.write(margin.paragraph(catalogue_.say("log.unknown")));
  std::string text = margin.paragraph(catalogue_.say("log.heading"), Style::heading);
  text += margin.bullet(origin_.writer(catalogue_));
  if (const std::string arguments = origin_.arguments(); !arguments.empty()) {
    text += margin.bullet(catalogue_.say("log.reproduce")) +
            margin.line(fmt::format("    gcsim explain {} SCENARIO", arguments));
  }
  for (const std::string& remark : origin_.remarks(catalogue_)) text += margin.bullet(remark);
  out_.write(text);
}

}  // namespace gcsim
