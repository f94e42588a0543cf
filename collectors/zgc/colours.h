#pragma once

#include <vector>

#include "sim/heap/object_table.h"

namespace gcsim::zgc {

/// The bits above the address in a reference. They tell when the reference was last known to be right.
enum class Colour : std::uint8_t { remapped, marked0, marked1 };

/// The colour of every slot. One colour is good at a time, and the program only ever holds good references, so that
/// is what it stores.
///
/// An object that was born since the last flip can hold nothing else, and needs no entry. It gets one from `track`
/// before the program next touches it, and is `old` from then on, so that stores into it are reported.
class Colours {
 public:
  explicit Colours(ObjectTable& objects) : objects_{objects} {}

  Colour good() const { return good_; }
  /// The colour that the last marking left. Only such a reference can lead to where an object used to be.
  Colour of_last_marking() const { return last_marking_; }

  /// Each flip makes every reference in the heap bad at once.
  void flip_to_marked() { flip(last_marking_ == Colour::marked0 ? Colour::marked1 : Colour::marked0); }
  void flip_to_remapped() {
    last_marking_ = good_;
    flip(Colour::remapped);
  }

  /// For an object that was born before the last flip.
  void track(ObjectId id) {
    if (objects_.is_old(id)) return;
    objects_.set_old(id, true);
    if (objects_[id].inline_slots != 0) paint(id, previous_);
  }

  /// The colours of one tracked object. Valid until the next `track` or `split`.
  class Slots {
   public:
    Colour operator[](std::uint32_t slot) const {
      return static_cast<Colour>((words_[slot / per_word] >> shift(slot)) & 3U);
    }
    void set(std::uint32_t slot, Colour colour) const {
      std::uint32_t& word = words_[slot / per_word];
      word = (word & ~(3U << shift(slot))) | (static_cast<std::uint32_t>(colour) << shift(slot));
    }

   private:
    friend class Colours;
    explicit Slots(std::uint32_t* words) : words_{words} {}
    static unsigned shift(std::uint32_t slot) { return 2 * (slot % per_word); }

    std::uint32_t* words_;
  };

  Slots of(ObjectId id) { return Slots{is_wide(id) ? wide_[words_[id]].words.data() : &words_[id]}; }
  bool is_good(ObjectId id, std::uint32_t slot) { return !objects_.is_old(id) || of(id)[slot] == good_; }

  /// A cohort has been cut in two before its move. The new link leads to a half that has yet to move.
  void split(ObjectId first, ObjectId rest) {
    const std::uint32_t word = words_[first];
    words_[rest] = word;
    of(first).set(0, last_marking_);
  }

  /// Call it before the records of dead objects are freed.
  template <class Predicate>
  void forget_if(Predicate is_dead) {
    std::erase_if(wide_, [&](const Wide& entry) { return is_dead(entry.owner); });
    for (std::uint32_t i = 0; i < wide_.size(); ++i) words_[wide_[i].owner] = i;
  }

 private:
  static constexpr std::uint32_t per_word = 16;

  struct Wide {
    ObjectId owner;
    std::vector<std::uint32_t> words;
  };

  void flip(Colour colour) {
    previous_ = good_;
    good_ = colour;
  }
  bool is_wide(ObjectId id) const { return objects_[id].slots().size() > per_word; }
  void paint(ObjectId id, Colour colour) {
    const std::uint32_t word = static_cast<std::uint32_t>(colour) * 0x5555'5555U;
    words_[id] = is_wide(id) ? static_cast<std::uint32_t>(wide_.size()) : word;
    if (!is_wide(id)) return;
    wide_.push_back({id, std::vector<std::uint32_t>(divide_up(objects_[id].slots().size(), per_word), word)});
  }

  ObjectTable& objects_;
  Colour good_ = Colour::remapped;
  Colour previous_ = Colour::remapped;
  Colour last_marking_ = Colour::marked1;
  SideArray<std::uint32_t> words_;  ///< Two bits for each slot or, where they do not fit, an index into `wide_`.
  std::vector<Wide> wide_;
};

}  // namespace gcsim::zgc
