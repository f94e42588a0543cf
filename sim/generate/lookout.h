#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/events/listener.h"
#include "sim/generate/catalogue.h"

namespace gcsim {

/// Recognises rare events in what the collector reports.
class Lookout final : public Listener {
 public:
  explicit Lookout(std::span<const RareEvent> wanted);

  using Listener::on;
  void on(const SafepointBegan& /*safepoint*/) override { forget(); }
  void on(const SafepointEnded& /*safepoint*/) override { forget(); }
  void on(const PauseBegan& began) override;
  void on(const PhaseEnded& ended) override { note(ended.phase.aborted ? "aborted" : "phase", ended.phase.name); }
  void on(const Decision& decision) override;
  void on(const Detail& detail) override;

  bool has_seen_all() const { return awaited_.empty(); }
  std::vector<std::string_view> unseen() const;

 private:
  struct Awaited {
    const RareEvent* event;
    std::vector<std::string> unmet;
  };

  void note(std::string_view kind, std::string_view name, std::string_view suffix = {});
  void forget();

  std::vector<Awaited> awaited_;
};

/// Whether the line has the text of a `RareEvent`.
bool shows(std::string_view line, std::string_view text);

}  // namespace gcsim
