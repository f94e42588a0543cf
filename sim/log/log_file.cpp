#include "sim/log/log_file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "sim/base/errors.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/profile.h"
#include "sim/log/log_profile.h"
#include "sim/log/text.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

void replace_first(std::string& text, std::string_view placeholder, std::string_view value) {
  const std::size_t at = text.rfind('/') + 1;
  if (const std::size_t found = text.find(placeholder, at); found != std::string::npos) {
    text.replace(found, placeholder.size(), value);
  }
}

void rename_file(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return;
  throw UserError{
      fmt::format("Cannot rename '{}' to '{}': {}. Write the log somewhere else.", from, to, std::strerror(errno))};
}

/// The live file is `NAME.i.current`. Each begins with the header.
class LegacyFile final : public LogFile {
 public:
  LegacyFile(const Config& config, std::string path, Rotation rotation, std::string header)
      : LogFile{std::move(path), rotation}, config_{config}, header_{std::move(header)} {}

  std::string first_file() const override { return rotation_.count > 1 ? live_name() : name(); }

  void open() override { begin_part(first_file()); }

  void rotate_if_due(Nanos now) override {
    if (!is_full()) return;
    const std::string date = text::date_to_the_second(config_.start_time, now, ' ', ':');
    rotation_.count == 1 ? begin_again(date) : begin_next(date);
    print(header_);
  }

 private:
  std::string saved_name() const { return fmt::format("{}.{}", name(), index_); }
  std::string live_name() const { return saved_name() + ".current"; }

  void begin_again(std::string_view date) {
    flush();
    begin_part(name());
    print(fmt::format("File  {} rotated at {}\n", name(), date));
  }

  void begin_next(std::string_view date) {
    print(fmt::format("{} GC log file has reached the maximum size. Saved as {}\n", date, saved_name()));
    save_part_as(saved_name());
    index_ = (index_ + 1) % rotation_.count;
    std::remove(saved_name().c_str());
    forget_part(saved_name());
    begin_part(live_name());
    print(fmt::format("{} GC log file created {}\n", date, saved_name()));
  }

  const Config& config_;
  std::string header_;
  std::uint64_t index_ = 0;
};

/// The live file is `NAME`, and the older ones are `NAME.i`.
class UnifiedFile final : public LogFile {
 public:
  UnifiedFile(std::string path, Rotation rotation) : LogFile{std::move(path), rotation} {}

  void open() override {
    std::error_code ignored;
    if (rotation_.count > 0 && fs::is_regular_file(name(), ignored)) {
      index_ = unused_or_oldest_index();
      rename_file(name(), next_archive());
    }
    begin_part(name());
    if (!fs::is_regular_file(name(), ignored)) rotation_.count = 0;
  }

  void rotate_if_due(Nanos /*now*/) override {
    if (!is_full()) return;
    save_part_as(next_archive());
    begin_part(name());
  }

 private:
  std::string archive(std::uint64_t index) const {
    return fmt::format("{}.{:0{}}", name(), index, std::to_string(rotation_.count - 1).size());
  }

  std::string next_archive() { return archive(std::exchange(index_, (index_ + 1) % rotation_.count)); }

  // A file that is missing has the earliest time of all.
  std::uint64_t unused_or_oldest_index() const {
    std::error_code ignored;
    std::vector<fs::file_time_type> times;
    for (std::uint64_t i = 0; i < rotation_.count; ++i) times.push_back(fs::last_write_time(archive(i), ignored));
    return static_cast<std::uint64_t>(std::ranges::min_element(times) - times.begin());
  }

  std::uint64_t index_ = 0;
};

}  // namespace

std::string log_file_name(std::string_view pattern, const Config& config) {
  std::string name{pattern};
  replace_first(name, "%p", fmt::format("{}{}", profile_of(config.jdk).unified_logging ? "" : "pid", process::id));
  replace_first(name, "%t", text::date_to_the_second(config.start_time, 0, '_', '-'));
  return name;
}

std::string why_unwritable(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return std::strerror(EISDIR);
  if (access(path.c_str(), W_OK) == 0) return {};
  if (errno != ENOENT || path.empty()) return std::strerror(errno);
  const fs::path folder = fs::path{path}.parent_path();
  return access(folder.empty() ? "." : folder.c_str(), W_OK | X_OK) == 0 ? "" : std::strerror(errno);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  return resolved(a) == resolved(b);
}

bool cannot_be_rotated(const std::string& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::exists(status) && !fs::is_regular_file(status) && !fs::is_fifo(status);
}

FileOutput::FileOutput(const std::string& path)
    : buffer_(64 * KB, '\0'), file_{std::fopen(path.c_str(), "wb")}, stream_{file_.get(), path} {
  if (!file_) throw UserError{fmt::format("Cannot write '{}': {}. Name another file.", path, std::strerror(errno))};
  std::setvbuf(file_.get(), buffer_.data(), isatty(fileno(file_.get())) != 0 ? _IOLBF : _IOFBF, buffer_.size());
}

void LogFile::begin_part(const std::string& path) {
  forget_part(path);
  file_ = std::make_unique<FileOutput>(path);
  continue_in(*file_);
  parts_.push_back({next().part, path});
}

void LogFile::save_part_as(const std::string& path) {
  flush();
  rename_file(parts_.back().file, path);
  forget_part(path);
  parts_.back().file = path;
}

// In a ring, only the oldest part is ever overwritten.
void LogFile::forget_part(const std::string& path) {
  if (!parts_.empty() && parts_.front().file == path) parts_.pop_front();
}

std::string legacy_header(const Config& config, std::string_view flags) {
  const Profile& profile = profile_of(config.jdk);
  return fmt::format(
      "OpenJDK 64-Bit Server VM ({}) for linux-amd64 JRE ({}), built on Oct  4 2025 15:59:40 by \"gcsim\" with gcc "
      "7.3.0\n"
      "Memory: 4k page, physical {}k({}k free), swap 0k(0k free)\n"
      "CommandLine flags: {}\n",
      profile.vm_version, profile.runtime_version, config.ram / KB, config.ram / KB / 8 * 7, flags);
}

std::unique_ptr<LogFile> make_legacy_file(const Config& config, std::string_view pattern, std::string header) {
  const FlagValues& values = config.flags;
  LogFile::Rotation rotation;
  if (values.on(flags::UseGCLogFileRotation)) {
    rotation = {values.number(flags::NumberOfGCLogFiles), values.number(flags::GCLogFileSize)};
  }
  return std::make_unique<LegacyFile>(config, log_file_name(pattern, config), rotation, std::move(header));
}

std::unique_ptr<LogFile> make_unified_file(const Config& config, std::string_view pattern, LogFile::Rotation rotation) {
  return std::make_unique<UnifiedFile>(log_file_name(pattern, config), rotation);
}

}  // namespace gcsim
