#pragma once

#include "sim/events/events.h"

namespace gcsim {

/// The phase in which the adaptive size policy works, at the end of a pause.
inline constexpr std::string_view resizing_phase = "parallel_resizing";

/// What a successful scavenge kept, as the policy counts it: with the unused tails of the buffers.
struct SurvivalMeasured final : Detail {
  Bytes survived = 0;
  Bytes promoted = 0;
  bool overflowed = false;

  std::string_view type() const override { return "survival_measured"; }

  void describe(Fields& fields) const override {
    fields.number("survived", static_cast<double>(survived));
    fields.number("promoted", static_cast<double>(promoted));
    fields.text("to_space", overflowed ? "overflowed" : "sufficed");
  }
};

/// The policy has chosen eden's size, or the old generation's room for promotion.
struct SizeChosen final : Detail {
  bool is_old = false;
  Bytes previous = 0;  ///< The last choice.
  Bytes wanted = 0;
  Bytes limit = 0;
  Bytes chosen = 0;

  // What it went by. Costs are shares of the time, from 0 to 1.
  double minor_cost = 0;
  double major_cost = 0;
  double allowed_cost = 0;
  Bytes capacity = 0;
  Bytes largest = 0;
  Bytes mean_young_live = 0;
  Bytes mean_old_live = 0;
  Bytes free_room = 0;  ///< The last choices for both generations together.

  std::string_view type() const override { return "size_chosen"; }

  void describe(Fields& fields) const override {
    fields.text("of", is_old ? "promotion_room" : "eden");
    fields.number("previous", static_cast<double>(previous));
    fields.number("wanted", static_cast<double>(wanted));
    fields.number("chosen", static_cast<double>(chosen));
    fields.number("minor_cost", minor_cost);
    fields.number("major_cost", major_cost);
  }
};

/// The young spaces have been laid out afresh, perhaps with the sizes that they had.
struct YoungLaidOut final : Detail {
  Bytes from_before = 0;
  Bytes to_before = 0;
  Bytes from = 0;
  Bytes to = 0;

  std::string_view type() const override { return "young_laid_out"; }

  void describe(Fields& fields) const override {
    fields.number("from_capacity", static_cast<double>(from));
    fields.number("to_capacity", static_cast<double>(to));
  }
};

struct OldResized final : Detail {
  Bytes before = 0;
  Bytes after = 0;

  std::string_view type() const override { return "old_resized"; }

  void describe(Fields& fields) const override {
    fields.number("capacity_before", static_cast<double>(before));
    fields.number("capacity", static_cast<double>(after));
  }
};

}  // namespace gcsim
