#pragma once

#include <set>
#include <string>

#include "sim/explain/explain.h"
#include "sim/explain/legend.h"
#include "sim/explain/log_origin.h"

namespace gcsim {

/// `explain --log`: passes a real JVM's log through, with its fields labelled and each pause put into words.
class LogExplainer : public Output {
 public:
  LogExplainer(const ExplainOptions& options, CollectorDescriptors collectors, Output& out);

  /// The log, in pieces of any size.
  void write(std::string_view text) override;
  /// Says who wrote the log, and how to reproduce it.
  void finish();

 private:
  struct Pause {
    std::string_view kind;  ///< Empty while none is open.
    bool failed = false;
    PauseFigures figures;
  };

  void read(std::string_view line);
  void gather(const Fragment& fragment);
  bool pause_has_ended() const;
  void catch_up();
  std::string reading();

  const ExplainOptions& options_;
  Output& out_;
  Catalogue catalogue_;
  LineReader reader_;
  Legend legend_;
  LogOrigin origin_;
  std::string line_;
  bool is_in_overlong_line_ = false;
  bool knows_a_line_ = false;
  Pause pause_;
  std::set<std::string> causes_told_;
};

}  // namespace gcsim
