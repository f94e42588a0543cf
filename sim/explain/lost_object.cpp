// The story of an object that was freed although the program could reach it.
#include <fmt/core.h>

#include <array>
#include <optional>
#include <unordered_map>

#include "sim/explain/explain.h"
#include "sim/explain/narrator.h"
#include "sim/heap/verifier.h"
#include "sim/run/simulation.h"

namespace gcsim {
namespace {

/// Remembers the last store into each slot and the end of each object, until the verifier says which of them matter.
class Witness : public Listener {
 public:
  explicit Witness(Narrator& narrator) : narrator_{narrator} {}

  using Listener::on;
  void on(const RunStarted& run) override { narrator_.begin(run); }
  void on(const PauseBegan& begun) override { pause_ = {begun.pause.id, narrator_.title(begun.pause)}; }
  void on(const PauseEnded& /*ended*/) override { pause_ = {}; }
  void on(const PhaseBegan& begun) override {
    if (begun.phase.concurrent) phase_ = {begun.phase.id, narrator_.title(begun.phase)};
  }
  void on(const PhaseEnded& ended) override {
    if (ended.phase.concurrent) phase_ = {};
  }
  bool watches_objects() const override { return true; }

  void on(const ObjectAction& action) override {
    const std::uint32_t line = narrator_.moment().line;
    if (action.verb == ObjectAction::allocated) {
      kinds_[action.object] = narrator_.heap()[action.object].kind;
      ends_[action.object] = {};
    }
    if (action.verb == ObjectAction::split) kinds_[action.other] = Kind::cohort;
    if (action.verb == ObjectAction::freed) ends_[action.object] = Scene{line, pause_.title.empty() ? phase_ : pause_};
    if (action.verb == ObjectAction::stored) {
      const bool holder_is_old = action.object != null && narrator_.heap().is_old(action.object);
      stores_[key(action.object, action.slot)] = {line, phase_, holder_is_old};
    }
  }

  /// The heap is gone by now.
  std::string tell(const LostObject& lost, const Margin& margin) const;

 private:
  struct Collection {
    GcId id = 0;
    std::string title;
  };
  struct Scene {
    std::uint32_t line = 0;
    Collection during;
    bool holder_is_old = false;
  };

  static std::uint64_t key(ObjectId holder, std::uint32_t slot) { return std::uint64_t{holder} << 32 | slot; }
  std::string path(const LostObject& lost) const;

  Narrator& narrator_;
  Collection pause_;
  Collection phase_;
  SideArray<Kind> kinds_;
  SideArray<std::optional<Scene>> ends_;
  std::unordered_map<std::uint64_t, Scene> stores_;
};

std::string Witness::path(const LostObject& lost) const {
  std::vector<std::string> steps;
  for (std::size_t i = 1; i < lost.path.size(); ++i) {
    const LostObject::Step& holder = lost.path[i - 1];
    const Object record{.site = holder.site, .kind = kinds_[holder.link.object]};
    steps.push_back(narrator_.names().slot(record, lost.path[i].link.slot));
  }
  return joined_path(narrator_.names().root(lost.path[0].link.slot), std::move(steps));
}

std::string Witness::tell(const LostObject& lost, const Margin& margin) const {
  const Catalogue& catalogue = narrator_.catalogue();
  const std::string& barrier = narrator_.config().broken_barrier;
  const LostObject::Step& last = lost.path.back();
  const auto words_for = [&](const Scene& scene) {
    return Words{words::text("object", narrator_.names().full(last.site)),
                 words::text("path", path(lost)),
                 words::text("barrier", barrier),
                 words::text("where", narrator_.where(scene.line)),
                 words::number("id", scene.during.id),
                 words::text("title", scene.during.title),
                 words::number("old", scene.holder_is_old)};
  };
  // An object that was never freed has moved, and the program was left with its old address.
  const std::optional<Scene> freed = ends_[last.link.object];
  const Scene end = freed.value_or(Scene{});
  std::string out = margin.paragraph(catalogue.say("story.heading", words_for(end)), Style::heading);
  if (const auto store = stores_.find(key(last.link.holder, last.link.slot)); store != stores_.end()) {
    // A store in the very phase that freed the object came too late to be the one that was missed.
    Scene scene = store->second;
    if (scene.during.title == end.during.title) scene.during = {};
    out += margin.bullet(catalogue.say("story.stored", words_for(scene)));
  }
  const std::string why = fmt::format("break.{}", barrier);
  out += margin.bullet(catalogue.join(catalogue.say("story.broken", words_for(end)), catalogue.say(why)));
  if (!freed) return out + margin.bullet(catalogue.say("story.stale", words_for(end)));
  out += margin.bullet(catalogue.say(end.during.title.empty() ? "story.freed" : "story.collected", words_for(end)));
  return out + margin.bullet(catalogue.say("story.moral", words_for(end)));
}

}  // namespace

std::string story_of_lost_object(const Setup& setup, const Scenario& scenario, const ExplainOptions& options) {
  if (setup.config.broken_barrier.empty()) return "";
  Narrator narrator{options.language, setup.config, *setup.collector, scenario};
  Witness witness{narrator};
  try {
    simulate(setup.config, *setup.collector, scenario, std::array<Listener*, 1>{&witness});
  } catch (const LostObject& lost) {
    return witness.tell(lost, options.margin);
  }
  return "";
}

}  // namespace gcsim
