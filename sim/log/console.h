#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/events/listener.h"
#include "sim/log/log_stream.h"

namespace gcsim {

/// Whether a path such as "/dev/stdout" stands for stdout.
bool names_stdout(std::string_view path);

/// Stdout and stderr, and what the program itself writes there. As the first listener, it also gives the logs their
/// clock.
class Console final : public Listener {
 public:
  /// If something else needs stdout for itself, all goes to stderr.
  Console(Output& out, Output& err, std::string_view scenario, bool stdout_is_taken);

  using Listener::on;
  void on(const RunStarted& start) override { moment = &start.moment; }
  void on(const Printed& printed) override;
  void on(const OutOfMemoryThrown& thrown) override;
  void on(const RunEnded& end) override;

  LogStream& out() { return stdout_is_taken_ ? err_ : out_; }
  LogStream& real_stdout() { return out_; }
  LogStream& err() { return err_; }
  /// The stream that a name such as "/dev/stdout" stands for, if any.
  LogStream* stream_named(std::string_view path);

  const Moment* moment = nullptr;

 private:
  /// Stdout is written out first, so that the two keep their order where they share a pipe.
  class AfterStdout final : public Output {
   public:
    AfterStdout(Output& out, Output& err) : out_{out}, err_{err} {}

    void write(std::string_view text) override;
    void flush() override { err_.flush(); }
    bool is_closed() const override { return err_.is_closed(); }

   private:
    Output& out_;
    Output& err_;
  };

  AfterStdout after_stdout_;
  LogStream out_;
  LogStream err_;
  bool stdout_is_taken_;
  std::string source_file_;
  std::uint32_t throwing_line_ = 0;
  unsigned throwing_thread_ = 0;
};

}  // namespace gcsim
