#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "sim/view/scene.h"
#include "sim/view/text.h"

namespace gcsim::view {

/// Keeps the page of a long run small and quick to write, and remembers what that left out. Work is counted in records
/// of objects, each of which every scene visits.
class Budget {
 public:
  explicit Budget(std::set<GcId> named) : named_{std::move(named)} {}

  /// What one pause or concurrent phase gets.
  struct Grant {
    bool is_special = false;  ///< Named, or among the first of its kind. It is drawn in full, however late it comes.
    bool is_followed = false;
    std::int64_t actions = 0;
    std::uint64_t actions_left_out = 0;
    std::map<SiteId, unsigned> freed;
  };

  Grant grant(std::string_view kind, GcId id, std::size_t records);
  bool spend_action(Grant& grant, ObjectAction::Verb verb, SiteId site);
  /// For what the program does on one line. Each line may show a few of each verb between two grants.
  bool spend_program_step(std::uint32_t line, int verb, bool is_garbage = false);
  /// For a `say` or an error: the first few times on each line, however late they come.
  bool spend_narration(std::uint32_t line);
  void hear_program() { ++program_actions_heard_; }
  bool follows_program() const;

  /// For the next scene.
  Level spend_scene(bool is_special, std::size_t records);
  void set_page_size(Bytes size) { page_size_ = size; }
  /// Whether phases are still steps of their own.
  bool shows_phases() const;
  bool is_exhausted() const;

  /// Throws `UserError` if a named collection never came.
  void check_named() const;
  std::vector<Text> omissions(const Narrators& narrators) const;

 private:
  std::set<GcId> named_;
  std::map<std::string_view, unsigned> kinds_;
  std::map<std::pair<std::uint32_t, int>, unsigned> repeats_;
  std::map<std::uint32_t, unsigned> narrations_;
  GcId next_id_ = 0;
  Bytes page_size_ = 0;
  std::uint64_t work_ = 0;
  std::int64_t actions_ = 0;
  std::int64_t program_steps_ = 0;
  std::int64_t extra_program_steps_ = 0;
  std::uint64_t program_actions_heard_ = 0;

  bool left_out_actions_ = false;
  bool left_out_program_ = false;
  std::map<Level, GcId> first_at_level_;
};

}  // namespace gcsim::view
