#pragma once

#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "sim/jvm/config.h"
#include "sim/log/log_stream.h"

namespace gcsim {

/// Fills in the first `%p` and the first `%t`.
std::string log_file_name(std::string_view pattern, const Config& config);

/// Why the file could not be created or overwritten, in the words of `strerror`, or nothing. The file is not touched.
std::string why_unwritable(const std::string& path);

/// Whether both paths lead to one regular file, which need not exist yet.
bool is_same_file(const std::string& a, const std::string& b);

/// It is a folder or a device.
bool cannot_be_rotated(const std::string& path);

/// A file that is created, or emptied.
class FileOutput final : public Output {
 public:
  explicit FileOutput(const std::string& path);

  void write(std::string_view text) override { stream_.write(text); }
  void flush() override { stream_.flush(); }
  bool is_closed() const override { return stream_.is_closed(); }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string buffer_;
  std::unique_ptr<std::FILE, Closer> file_;
  StreamOutput stream_;
};

/// A log in one file, or in a ring of them. Nothing is touched until `open`.
class LogFile : public LogStream {
 public:
  struct Rotation {
    std::uint64_t count = 0;  ///< 0 for none.
    Bytes size = 0;
  };

  /// The first file that is written.
  virtual std::string first_file() const { return name(); }
  virtual void open() = 0;
  std::vector<LogPart> parts() const override { return {parts_.begin(), parts_.end()}; }

 protected:
  LogFile(std::string path, Rotation rotation) : LogStream{nullptr, std::move(path)}, rotation_{rotation} {}

  bool is_full() const { return rotation_.count > 0 && rotation_.size > 0 && bytes_in_part() >= rotation_.size; }
  void begin_part(const std::string& path);
  /// Renames the present part over any older one.
  void save_part_as(const std::string& path);
  void forget_part(const std::string& path);

  Rotation rotation_;

 private:
  std::unique_ptr<FileOutput> file_;
  std::deque<LogPart> parts_;
};

/// The three lines that begin a file of JDK 8.
std::string legacy_header(const Config& config, std::string_view flags);
/// `-Xloggc:FILE` in JDK 8, which repeats the header after each rotation.
std::unique_ptr<LogFile> make_legacy_file(const Config& config, std::string_view pattern, std::string header);
/// `-Xlog:…:file=FILE`
std::unique_ptr<LogFile> make_unified_file(const Config& config, std::string_view pattern, LogFile::Rotation rotation);

}  // namespace gcsim
