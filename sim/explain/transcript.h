#pragma once

#include <string>
#include <unordered_set>

#include "sim/explain/legend.h"
#include "sim/log/output.h"

namespace gcsim {

/// Takes a run's log and holds it until told, so that explanations go between whole lines and never into one.
class Transcript : public Output {
 public:
  Transcript(Output& out, const Catalogue& catalogue, const Margin& margin)
      : out_{out}, margin_{margin}, legend_{catalogue} {}

  void write(std::string_view text) override { held_ += text; }
  void flush() override { out_.flush(); }
  bool is_closed() const override { return out_.is_closed(); }

  /// Passes on the whole lines that are held.
  void release() {
    if (!held_.empty()) pass_on(take_lines());
  }
  /// The same for the program's own output, which has no fields to label.
  void release_unread();
  /// Drops them, but for those that contain `wanted`.
  void discard(std::string_view wanted = "");
  /// Passes on all that is left.
  void finish();

  void explain(std::string_view lines);
  /// The same, set off from any explanation just above.
  void begin_section(std::string_view lines);
  /// Labels the fields of each new kind of line that was passed on since the last call.
  void label_new_lines();

 private:
  std::string_view take_lines();
  void pass_on(std::string_view lines);
  bool has_new_shape(std::string_view lines);

  Output& out_;
  const Margin& margin_;
  bool ends_with_explanation_ = false;
  std::string held_;
  std::string taken_;
  LineReader reader_;
  Legend legend_;
  std::unordered_set<std::uint64_t> shapes_;
};

}  // namespace gcsim
