#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/units.h"
#include "sim/log/output.h"

namespace gcsim {

class Fields;

/// A line of a log. Each rotation begins a new part, whose lines count from 1 again.
struct LogPosition {
  std::uint64_t part = 0;
  std::uint64_t line = 0;  ///< 0 for none.
};

/// A part of a log that is still on disk.
struct LogPart {
  std::uint64_t part = 0;
  std::string file;
};

/// Changes a log's text on its way out. Lines and bytes are counted afterwards, so the ground truth stays true.
class LogFilter {
 public:
  virtual ~LogFilter() = default;

  virtual void write(std::string_view text, Output& out) = 0;
  /// The run has ended, and what was held back must be written.
  virtual void finish(Output& /*out*/) {}
  /// Adds to the record of a pause or concurrent phase that has just ended. `from` is `LogStream::bytes_given` as it
  /// was when the event's text began.
  virtual void annotate(Fields& /*record*/, Bytes /*from*/) const {}
};

/// Stdout, stderr or a log file, with a count of what has gone there.
class LogStream : Output {
 public:
  explicit LogStream(Output* target, std::string name) : target_{target}, name_{std::move(name)} {}

  void print(std::string_view text);
  /// A moment at which the JVM would rotate a file that is large enough.
  virtual void rotate_if_due(Nanos /*now*/) {}
  void finish();
  void flush() override { target_->flush(); }
  bool is_closed() const override { return target_->is_closed(); }

  void filter_through(LogFilter& filter) { filter_ = &filter; }
  const LogFilter* filter() const { return filter_; }

  /// The target holds this many lines already.
  void follow(std::uint64_t lines) { next_.line += lines; }
  void rename(std::string name) { name_ = std::move(name); }
  const std::string& name() const { return name_; }
  /// Oldest first. Empty for a standard stream.
  virtual std::vector<LogPart> parts() const { return {}; }

  Bytes bytes_given() const { return bytes_given_; }
  Bytes bytes() const { return bytes_; }
  std::uint64_t lines() const { return lines_; }
  /// Where the next byte will go, and where the last one went.
  LogPosition next() const { return next_; }
  LogPosition last() const { return last_; }

 protected:
  /// Further text goes to a new part.
  void continue_in(Output& target);
  Bytes bytes_in_part() const { return bytes_ - part_start_; }

 private:
  void write(std::string_view text) override;

  Output* target_;
  std::string name_;
  LogFilter* filter_ = nullptr;
  Bytes bytes_given_ = 0;
  Bytes bytes_ = 0;
  Bytes part_start_ = 0;
  std::uint64_t lines_ = 0;
  LogPosition next_{0, 1};
  LogPosition last_;
};

}  // namespace gcsim
