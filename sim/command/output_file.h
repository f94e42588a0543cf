#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gcsim {

/// A file that takes the place of the old one only when it is complete. "-" is stdout. Faults are `UserError`s.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Without `commit`, the old file stays as it was.
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;  ///< With links followed.
  std::string draft_;   ///< Empty for a device or a pipe, which is written directly.
  std::FILE* file_ = nullptr;
};

void write_file(std::string path, std::string_view text);

}  // namespace gcsim
