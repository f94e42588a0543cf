#pragma once

#include "sim/run/recipe/pass.h"

namespace gcsim {

/// Makes a recipe, by following each path through a loop's body.
class Recipe::Writer {
 public:
  Writer(const step::Loop& loop, ProgramData& data, Findings& findings)
      : loop_{loop}, data_{data}, findings_{findings}, recipe_{data}, pass_{recipe_, findings} {}

  std::optional<Recipe> write() &&;

 private:
  // In writer.cpp.

  bool is_too_long() const;
  void follow_to_end();
  /// Returns whether the path gets to where so many frames are left.
  bool follow_until(std::size_t frames);
  bool follow(const Step& step);
  bool follow_both(const step::Chance& chance);
  /// Returns its jump to the steps after the chance, if it has not followed them itself.
  std::optional<std::size_t> follow_branch(const Steps& steps);
  void lead_here(std::size_t action);
  void finish_frame(Frame& frame);
  void hand_back();
  void note_path();
  std::optional<Bundle> as_bundle(SiteId site) const;

  // In writer_steps.cpp. Each `add` returns whether a recipe can have the step, and changes nothing if not.

  static bool add(const auto& /*other*/) { return false; }
  bool add(const step::Loop& inner);
  bool add(const step::Scope& scope);
  bool add(const step::Try& attempt);
  bool add(const step::SinceJdk& since);
  bool enter(const Steps& steps);
  bool add(const step::New& allocation);
  bool add(const step::NewList& list);
  bool add(const step::NewCache& cache);
  bool add(const step::Tree& tree);
  bool add(const step::NewReference& reference);
  bool add(const step::Copy& copy);
  bool add(const step::Drop& drop);
  bool add(const step::Clear& clear);
  bool leave_to_step(const std::vector<RootIndex>& roots, std::uint64_t count = 0, const step::Target& target = {});
  void deliver(Name value, const Pass::Aim& aim, const step::Target& target);
  bool reserve(std::uint64_t count, Bytes size);
  void count_additions(std::uint64_t count, const step::Target& target, bool are_new);
  bool adds_to(Variable::Kind kind, const step::Target& target) const;
  bool is_overwritten(const step::Target& target) const;
  RootIndex root_of(const step::Target& target) const;
  /// Then `check` wants to know what the variable held before it became null.
  bool is_checked(const step::Place& place) const;

  const step::Loop& loop_;
  ProgramData& data_;
  Findings& findings_;
  Recipe recipe_;

  // Of the path so far.
  Pass pass_;
  const Step* step_ = nullptr;
  Needs needs_;
  bool extends_list_ = false;

  std::size_t steps_ = 0;
  std::size_t paths_ = 0;
  std::map<RootIndex, std::size_t> paths_that_assign_;
  bool is_regular_ = true;  ///< Every pass makes the same objects, and links them to no others.
};

}  // namespace gcsim
