#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/command/setup.h"
#include "sim/explain/catalogue.h"
#include "sim/explain/line_reader.h"

namespace gcsim {

/// A size as a log prints it: "6815K", "24576.0K" or "0x00fec00000".
struct LoggedSize {
  Bytes bytes = 0;
  Bytes unit = 1;  ///< The log has rounded it to this.
};
LoggedSize parse_logged_size(std::string_view text);

/// The figures of one pause's lines, as "heap.before" or "young.after".
using PauseFigures = std::map<std::string, std::string, std::less<>>;

/// Gathers what a log's lines prove about the JVM that wrote them.
class LogOrigin {
 public:
  explicit LogOrigin(CollectorDescriptors collectors);

  void add(const Fragment& fragment);
  void add(const PauseFigures& pause);

  /// The JDK and the collector.
  std::string writer(const Catalogue& catalogue) const;
  /// The arguments of a `gcsim` command that writes such lines.
  std::string arguments() const;
  /// What is guessed in them, and the `--startup` values.
  std::vector<std::string> remarks(const Catalogue& catalogue) const;

 private:
  bool can_be_reproduced() const { return !jdks_.empty() && !collectors_.empty(); }
  void narrow(const LinePattern& pattern);
  void note_size(std::string_view part, const Fragment::Field& field);
  Jdk likely_jdk() const;
  std::optional<Bytes> proven_max() const;
  std::vector<std::string> size_flags() const;
  bool reproduces_sizes(const std::vector<std::string>& flags) const;
  std::optional<LoggedSize> capacity(std::string_view part) const;
  std::string startup_remark(const Catalogue& catalogue) const;

  CollectorDescriptors all_;
  std::vector<const CollectorDescriptor*> collectors_;  ///< That could have written every line.
  std::vector<Jdk> jdks_{all_jdks.begin(), all_jdks.end()};
  std::set<const LinePattern*> seen_;
  std::string version_;
  std::string unmodelled_;  ///< The collector's name, if gcsim lacks it.
  std::string logged_flags_;
  std::vector<std::string> flags_;

  std::map<std::string_view, LoggedSize> first_capacities_;  ///< By part.
  Bytes largest_capacity_ = 0;
  std::optional<Bytes> initial_;
  std::optional<Bytes> max_;
  Bytes lowest_address_ = UINT64_MAX;
  Bytes highest_address_ = 0;
  std::optional<PauseFigures> first_pause_;
};

}  // namespace gcsim
