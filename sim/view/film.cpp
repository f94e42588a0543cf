#include "sim/view/film.h"

#include <utility>

#include "sim/view/packing.h"

namespace gcsim::view {
namespace {

// A browser unpacks and parses this much in a few milliseconds.
constexpr Bytes reel_size = 384 * KB;

void write_list(Fields& json, std::string_view name, const Row& values) {
  json.begin_list(name);
  for (const std::int64_t value : values) json.number("", static_cast<double>(value));
  json.end();
}

void write_notes(Fields& json, std::span<const Note> notes) {
  json.begin_list("notes");
  for (const Note& note : notes) {
    if (note.text.empty()) continue;
    json.begin_list("");
    json.number("", static_cast<int>(note.style));
    write(json, "", note.text);
    json.end();
  }
  json.end();
}

}  // namespace

void Film::add(Step step) {
  if (last_) write_last();
  last_ = std::move(step);
}

void Film::write_last() {
  Step& step = *last_;
  if (reel_.empty()) reel_starts_.push_back(std::ssize(depths_));
  depths_ += static_cast<char>('0' + static_cast<int>(step.depth));
  times_.push_back(step.time);

  json_.begin("step");
  write(json_, "title", step.title);
  write(json_, "context", step.context);
  write_notes(json_, step.notes);
  json_.integer("state", static_cast<int>(step.state));
  json_.integer("line", step.line);
  json_.text("log", step.log);
  json_.count("used", step.heap.used);
  json_.count("capacity", step.heap.capacity);
  write_list(json_, "action", step.action);
  step.scene.write_changes(json_, previous_);
  reel_ += json_.finish();
  previous_ = std::move(step.scene);
  last_.reset();
  if (reel_.size() >= reel_size) close_reel();
}

void Film::close_reel() {
  packed_size_ += reels_.emplace_back(packed(reel_)).size();
  reel_.clear();
  previous_ = {};
}

std::vector<std::string> Film::finish(Fields& index) {
  if (last_) write_last();
  if (!reel_.empty()) close_reel();
  write_list(index, "reelStarts", reel_starts_);
  write_list(index, "times", times_);
  index.text("depths", depths_);
  return std::move(reels_);
}

}  // namespace gcsim::view
