#include "sim/command/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "sim/base/errors.h"

namespace gcsim {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_{std::move(path)} {
  if (path_ == "-") {
    file_ = stdout;
    return;
  }
  std::error_code ignored;
  const fs::file_status old = fs::status(path_, ignored);
  if (path_.empty() || (fs::exists(old) && !fs::is_regular_file(old)) || path_.starts_with("/dev/std")) {
    file_ = std::fopen(path_.c_str(), "ab");
  } else if (!fs::exists(old) || access(path_.c_str(), W_OK) == 0) {
    target_ = fs::exists(old) ? fs::canonical(path_, ignored).string() : path_;
    const std::string draft = fmt::format("{}.{}.part", target_, getpid());
    file_ = std::fopen(draft.c_str(), "wbx");
    if (file_) draft_ = draft;
    if (file_ && fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
  }
  if (!file_) fail();
}

OutputFile::~OutputFile() {
  if (file_ && file_ != stdout) std::fclose(file_);
  if (!draft_.empty()) std::remove(draft_.c_str());
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
  std::FILE* const file = std::exchange(file_, nullptr);
  if ((file == stdout ? std::fflush(file) : std::fclose(file)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const {
  throw UserError{fmt::format("Cannot write {}: {}.", path_ == "-" ? "to stdout" : "'" + path_ + "'",
                              std::generic_category().message(errno))};
}

void write_file(std::string path, std::string_view text) {
  OutputFile file{std::move(path)};
  file.write(text);
  file.commit();
}

}  // namespace gcsim
