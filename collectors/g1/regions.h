#pragma once

#include <array>
#include <span>
#include <vector>

#include "collectors/g1/profile.h"
#include "collectors/g1/region_set.h"
#include "sim/heap/card_table.h"
#include "sim/run/vm.h"

namespace gcsim::g1 {

/// What the running pause intends for a region.
enum class Fate : std::uint8_t {
  stays,
  evacuated,
  doubted,    ///< A humongous object that is freed unless the pause meets a reference to it.
  reprieved,  ///< It has met one.
};

inline bool is_in_question(Fate fate) { return fate == Fate::evacuated || fate == Fate::doubted; }

struct Region : Space {
  Role role = Role::free;
  Fate fate = Fate::stays;
  bool is_tracked = false;  ///< Its remembered set is complete, and is kept so.
  bool is_counted = false;  ///< `garbage` is known.
  bool failed = false;      ///< Evacuation left an object in it.

  Bytes survived = 0;    ///< Copied out of it in this pause.
  Address mark_top = 0;  ///< TAMS: what lies above came after the snapshot, and counts as live.
  Bytes marked = 0;      ///< Below `mark_top`.
  std::size_t objects_below_mark_top = 0;
  Bytes garbage = 0;  ///< As of the last marking.

  /// The remembered set: the cards of other regions that may refer into this one.
  Cards cards;
  std::size_t tidy_cards = 0;  ///< How many there were when repeats were last removed.

  Bytes live() const { return used() - garbage; }
};

using RegionList = std::vector<Region*>;

/// The heap as equal regions. Young ones come from the top of the address range and the others from the bottom.
class Regions final : public HeapMap {
 public:
  explicit Regions(Vm& vm);

  const G1Profile& profile;
  const Bytes size;  ///< Of one region.

  // In the order in which they were taken. A pause empties the first two.
  RegionList eden;
  RegionList survivors;
  RegionList humongous;  ///< The first region of each object.
  /// The partly filled old region that the next pause continues.
  Region* being_filled = nullptr;
  /// The archive is mapped from a file, so its first reader waits for the kernel.
  Bytes unread_archive = 0;

  Region& of(Address address) { return regions_[address >> shift_]; }
  Region& of(const Object& object) { return of(object.address); }
  bool are_apart(Address a, Address b) const { return (a ^ b) >> shift_ != 0; }
  std::size_t number_of(const Region& region) const { return region.bottom >> shift_; }
  /// Uncommitted ones too, which are free.
  std::span<Region> all() { return regions_; }
  std::span<const Region> all() const { return regions_; }
  bool is_committed(const Region& region) const { return !uncommitted_.contains(number_of(region)); }
  /// Does not read the others, which may be a million.
  void for_each_committed(auto&& visit) const {
    for (std::size_t number = 0; number < regions_.size(); ++number) {
      if (!uncommitted_.contains(number)) visit(regions_[number]);
    }
  }

  std::size_t committed() const { return regions_.size() - uncommitted(); }
  /// As of the last resizing, which is what the policy goes by. Mapping the archive does not count as one.
  std::size_t sized_for() const { return committed() - mapped_since_resizing_; }
  std::size_t uncommitted() const { return uncommitted_.size(); }
  std::size_t free() const { return free_.size(); }
  std::size_t count(Role role) const { return totals(role).count; }
  std::size_t young() const { return count(Role::eden) + count(Role::survivor); }
  std::size_t not_young() const { return committed() - free() - young(); }
  Bytes capacity() const { return committed() * size; }
  Bytes used(Role role) const { return totals(role).used; }
  Bytes used() const;

  bool is_humongous(Bytes object_size) const { return object_size > size / 2; }
  std::size_t needed_for(Bytes bytes) const { return divide_up(bytes, size); }

  /// A free region, or null.
  Region* take(Role role);
  /// That very region, which must be free. It is committed if need be.
  void claim(Region& region, Role role);
  Placement allocate(Region& region, Bytes bytes) {
    totals(region.role).used += bytes;
    return region.allocate(bytes);
  }
  /// Gives up the rest of the region, which then counts as used.
  void fill(Region& region) { allocate(region, region.free()); }
  /// With all that it holds.
  void make_old(Region& region);
  /// Its records must have been freed or moved.
  void release(Region& region);

  /// The lowest run of free regions or, failing that, of free and uncommitted ones.
  Placement allocate_humongous(Bytes bytes);
  /// Releases the regions of a humongous object of that size. The caller takes `first` off the list.
  void release_humongous(Region& first, Bytes bytes);

  /// The lowest uncommitted regions, and the highest free ones. Both do as much as they can.
  void commit(std::size_t count);
  void uncommit(std::size_t count);

  /// At the top of the address range.
  std::vector<Placement> place_archive(Bytes bytes);

  std::vector<Area> areas() const override;
  std::size_t area_count() const override { return committed(); }
  std::vector<Area> area_totals() const override;
  void verify() const;

 private:
  struct Totals {
    std::size_t count = 0;
    Bytes used = 0;
  };

  Totals& totals(Role role) { return totals_[static_cast<std::size_t>(role)]; }
  const Totals& totals(Role role) const { return totals_[static_cast<std::size_t>(role)]; }
  void set_role(Region& region, Role role);

  unsigned shift_;
  std::vector<Region> regions_;
  RegionSet free_;
  RegionSet uncommitted_;
  std::size_t mapped_since_resizing_ = 0;
  std::array<Totals, static_cast<std::size_t>(Role::plain)> totals_;
};

}  // namespace gcsim::g1
