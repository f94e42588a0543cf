#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace gcsim {

/// One rule of a `lines.txt`. sim/explain/lines.txt describes them.
struct LinePattern {
  std::string_view text;
  std::string_view label;
  std::string_view part;
  std::string_view within;
  std::string_view pause;
  std::string_view collectors;
  std::string_view jdks;
  std::string_view flag;
  bool is_labelled_once = false;
  bool is_stamp = false;
};

/// A piece of a log line that a pattern knows. Its texts point into the line.
struct Fragment {
  struct Field {
    std::string_view name;
    std::string_view text;
  };

  const LinePattern* pattern = nullptr;
  std::string_view text;
  std::string_view part;  ///< What its figures are about.
  std::vector<Field> fields;
};

/// Cuts the lines of any HotSpot GC log into fragments. JDK 8 spreads one event over several lines, so it reads them in
/// order and remembers the brackets that are open.
class LineReader {
 public:
  LineReader();

  /// Nothing for a line that is no GC log's.
  std::vector<Fragment> read(std::string_view line);
  bool is_inside_brackets() const { return !open_.empty(); }

 private:
  std::optional<Fragment> longest_match(std::string_view text, std::string_view part) const;

  /// By their first character; those that begin with a number are under '0'.
  std::array<std::vector<LinePattern>, 128> patterns_;
  std::vector<std::string_view> open_;
};

}  // namespace gcsim
