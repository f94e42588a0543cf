#pragma once

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace gcsim {

/// Where text ends up. It arrives in pieces, which in JDK 8 need not be whole lines.
class Output {
 public:
  Output() = default;
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void write(std::string_view text) = 0;
  virtual void flush() {}
  /// Nobody reads any more, as when a pipe has been closed.
  virtual bool is_closed() const { return false; }
};

/// An open stream, such as `stdout`. A failed write is a `UserError`, except to a closed pipe, which the program sees
/// only if it ignores SIGPIPE.
class StreamOutput : public Output {
 public:
  StreamOutput(std::FILE* stream, std::string name) : stream_{stream}, name_{std::move(name)} {}

  void write(std::string_view text) override;
  void flush() override;
  bool is_closed() const override { return closed_; }

 private:
  void fail();

  std::FILE* stream_;
  std::string name_;
  bool closed_ = false;
};

class StringOutput : public Output {
 public:
  void write(std::string_view piece) override { text += piece; }

  std::string text;
};

class DiscardedOutput : public Output {
 public:
  void write(std::string_view /*text*/) override {}
};

/// Hands over each line, without its line end, as soon as it is whole.
class LineOutput : public Output {
 public:
  explicit LineOutput(std::function<void(std::string_view)> on_line) : on_line_{std::move(on_line)} {}

  void write(std::string_view text) override;
  /// The line that has been begun, if any.
  std::string_view unfinished() const { return line_; }

 private:
  std::function<void(std::string_view)> on_line_;
  std::string line_;
};

}  // namespace gcsim
