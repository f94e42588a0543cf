#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/heap/reachability.h"
#include "sim/view/census.h"
#include "sim/view/scene.h"
#include "sim/view/text.h"

namespace gcsim::view {

/// The objects that are drawn singly, and what has happened to each. Unlike an id, a serial is never used again.
class Cast {
 public:
  Cast(const Narrators& narrators, const Census& census, Labels& labels)
      : narrators_{narrators}, census_{census}, labels_{labels} {}

  enum class Life : std::uint8_t { alive, weakly_held, garbage, lost };

  struct Occasion {
    std::size_t step = 0;
    ObjectId subject = null;  ///< It and `other` are drawn singly in any case.
    ObjectId other = null;
    ObjectId newborn = null;     ///< On its way to a variable, and so no garbage.
    bool follows_pause = false;  ///< Since the last scene, objects may have moved but none was born.
  };

  void add(const ObjectAction& action);
  /// Chooses the cast anew, and returns its rows of `Scene::objects`.
  std::vector<Row> update(const Occasion& occasion, std::span<const Area> areas, const Reachability& trace);
  /// The scene shows no objects.
  void dismiss(std::size_t step);

  /// 0 for an object that is not in the cast.
  std::int64_t serial_of(ObjectId id) const;
  ObjectList ids() const;
  bool has_grouped() const { return has_grouped_; }
  void write_lives(Fields& json) const { write(json, "lives", lives_); }

 private:
  enum class Event : std::uint8_t { seen, moved, died, freed, lost, grouped };

  struct Member {
    std::int64_t serial = 0;
    Object record{};  ///< As it was last seen. Its slots are not to be read.
    Life life = Life::alive;
    bool id_was_reused = false;
    Row row;
  };

  ObjectList choose(const Occasion& occasion, const Reachability& trace);
  void retire(const Occasion& occasion, const ObjectList& chosen, const Reachability& trace);
  void observe(ObjectId id, const Occasion& occasion, std::span<const Area> areas, const Reachability& trace);
  Row row_of_member(ObjectId id, const Reachability& trace);
  void add_references(Row& row, ObjectId id) const;
  void note(const Member& member, std::size_t step, Event event, const Area* area = nullptr);

  const Narrators& narrators_;
  const Census& census_;
  Labels& labels_;
  std::map<ObjectId, Member> members_;
  std::int64_t serials_ = 0;
  bool has_grouped_ = false;
  std::vector<Row> lives_;  ///< serial, step, event, role, place, age
};

}  // namespace gcsim::view
