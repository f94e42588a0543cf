#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/log/json_line.h"
#include "sim/view/scene.h"
#include "sim/view/text.h"

namespace gcsim::view {

/// A reader who steps by phase skips the actions, and one who steps by collection skips the phases too.
enum class Depth : std::uint8_t { collection, phase, action };

struct Note {
  enum class Style : std::uint8_t { plain, reason, faint, warning, narration };

  Text text;
  Style style = Style::plain;
};

/// One moment that the page can show.
struct Step {
  enum class State : std::uint8_t { running, stopped, concurrent, ended };

  Depth depth = Depth::collection;
  Text title;
  std::vector<Note> notes;
  State state = State::running;
  Text context;
  Nanos time = 0;
  std::uint32_t line = 0;
  std::string log;  ///< What was written since the step before.
  Usage heap;
  Row action;  ///< verb, the serials of its object and of the other, address, size
  Scene scene;
};

/// The steps, in reels that a browser unpacks one at a time. Each reel begins with a keyframe, and goes on in changes.
class Film {
 public:
  /// Until the next is added, the last step may be amended.
  void add(Step step);
  Step& last() { return *last_; }
  std::size_t size() const { return depths_.size() + (last_ ? 1 : 0); }
  Bytes packed_size() const { return packed_size_; }

  /// Writes what finds a step without unpacking it, and returns the reels.
  std::vector<std::string> finish(Fields& index);

 private:
  void write_last();
  void close_reel();

  std::optional<Step> last_;
  Scene previous_;
  JsonLine json_;
  std::string reel_;
  std::vector<std::string> reels_;
  Bytes packed_size_ = 0;

  Row reel_starts_;
  Row times_;
  std::string depths_;
};

}  // namespace gcsim::view
