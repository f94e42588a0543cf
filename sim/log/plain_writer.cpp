#include "sim/log/plain_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "sim/log/text.h"
#include "sim/log/totals.h"

namespace gcsim {
namespace {

std::string in_words(std::string_view name) {
  std::string words{name};
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string in_use(const HeapUsage& usage) {
  return fmt::format("{}K of {}K in use", usage.total.used / KB, usage.total.capacity / KB);
}

class PlainWriter final : public Listener {
 public:
  PlainWriter(LogStream& stream, std::string_view collector) : stream_{stream}, collector_{collector} {}

  using Listener::on;

  void on(const RunStarted& start) override {
    moment_ = &start.moment;
    stream_.print(fmt::format("gcsim's {} collector, in a heap of {}K\n", collector_, start.usage.total.capacity / KB));
  }

  void on(const PauseBegan& began) override {
    const PauseRecord& pause = began.pause;
    const std::string_view kind = pause_kind_names[static_cast<std::size_t>(pause.kind)];
    stream_.rotate_if_due(pause.start);
    stream_.print(fmt::format("collection {} at {} s: {}, because of {}\n", pause.id,
                              text::fixed(pause.start, second, 3), in_words(pause.name.empty() ? kind : pause.name),
                              pause.cause.name));
  }

  void on(const PhaseEnded& ended) override {
    const PhaseRecord& phase = ended.phase;
    stream_.print(fmt::format("  {}{}: {} ms\n", in_words(phase.name), phase.concurrent ? ", beside the program" : "",
                              text::millis(phase.duration)));
  }

  void on(const PauseEnded& ended) override {
    const PauseRecord& pause = ended.pause;
    stream_.print(fmt::format("  freed {}K in {} ms, leaving {}\n",
                              excess(pause.before.total.used, pause.after.total.used) / KB,
                              text::millis(pause.duration), in_use(pause.after)));
  }

  void on(const RunEnded& end) override {
    stream_.print(fmt::format("exit at {} s: {}\n", text::fixed(moment_->clock.now(), second, 3), in_use(end.usage)));
  }

 private:
  LogStream& stream_;
  std::string_view collector_;
  const Moment* moment_ = nullptr;
};

}  // namespace

std::unique_ptr<Listener> make_plain_writer(LogStream& stream, std::string_view collector) {
  return std::make_unique<PlainWriter>(stream, collector);
}

}  // namespace gcsim
