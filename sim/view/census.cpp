#include "sim/view/census.h"

namespace gcsim::view {
namespace {

constexpr std::size_t most_forwards = 1000;

bool is_young(Role role) { return role == Role::eden || role == Role::survivor || role == Role::to_space; }

}  // namespace

void Census::begin(const RunStarted& run) {
  heap_ = &run.heap;
  map_ = &run.map;
}

void Census::follow(bool follows, bool may_be_marking) {
  if (follows == follows_) return;
  if (follows) refresh();
  follows_ = follows;
  missed_start_of_marking_ = may_be_marking;
  is_marking_ = false;
  counts_ = {};
  forwards_.clear();
}

void Census::refresh() {
  if (!follows_) {
    present_.clear();
    present_.resize(heap_->objects.id_limit());
    for (const Area& area : map_->areas()) {
      for (const ObjectId id : area.objects) present_[id] = true;
    }
  }
  present_.resize(heap_->objects.id_limit());
}

void Census::enter(ObjectId id, Mark mark) {
  if (id >= present_.size()) present_.resize(heap_->objects.id_limit());
  present_[id] = true;
  marks_[id] = mark;
  counts_[id] = 0;
}

// A concurrent marking judges neither the young objects nor those that are born after it began.
void Census::begin_marking() {
  is_marking_ = true;
  marks_.reset();
  for (const Area& area : map_->areas()) {
    if (is_young(area.role) && !is_in_full_collection_) continue;
    for (const ObjectId id : area.objects) marks_[id] = Mark::white;
  }
}

void Census::set_in_full_collection(bool is_full) {
  is_in_full_collection_ = is_full;
  is_marking_ = missed_start_of_marking_ = false;
}

void Census::add(const ObjectAction& action) {
  const ObjectId id = action.object;
  switch (action.verb) {
    case ObjectAction::allocated: return enter(id, Mark::none);
    case ObjectAction::split: return enter(action.other, marks_[id]);
    case ObjectAction::freed:
      present_[id] = false;
      forwards_.erase(id);
      return;
    case ObjectAction::greyed:
    case ObjectAction::blackened:
      if (!is_marking_ && !missed_start_of_marking_ && action.verb == ObjectAction::greyed) begin_marking();
      marks_[id] = action.verb == ObjectAction::greyed ? Mark::grey : Mark::black;
      return;
    case ObjectAction::whitened:
      if (id == null) is_marking_ = missed_start_of_marking_ = false;
      marks_[id] = Mark::white;
      return;
    case ObjectAction::counted: counts_[id] = static_cast<std::int64_t>(action.size) + 1; return;
    case ObjectAction::moved:
      // Sliding overwrites the old copy.
      if (action.why != "compacted" && forwards_.size() < most_forwards) forwards_[id] = action.from;
      return;
    default: return;
  }
}

}  // namespace gcsim::view
