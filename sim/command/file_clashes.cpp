#include "sim/command/file_clashes.h"

#include "sim/base/errors.h"
#include "sim/jvm/log_flags.h"
#include "sim/jvm/log_options.h"
#include "sim/jvm/profile.h"
#include "sim/log/console.h"
#include "sim/log/log_file.h"

namespace gcsim {
namespace {

bool is_no_file(std::string_view path) { return path.empty() || path == "-" || names_stdout(path); }

[[noreturn]] void refuse(const FileInUse& file, std::string_view other_role) {
  throw UserError{
      fmt::format("'{}' is both {} and {}. Give each a file of its own.", file.path, file.role, other_role)};
}

/// "gc.log" for "gc.log.3" and "gc.log.3.current".
std::string log_that_rotates_into(std::string_view path) {
  constexpr std::string_view live = ".current";
  if (path.ends_with(live)) path.remove_suffix(live.size());
  const std::size_t dot = path.find_last_not_of("0123456789");
  return std::string{dot + 1 < path.size() && dot != path.npos && path[dot] == '.' ? path.substr(0, dot) : path};
}

void refuse_clashes_with_logs(const std::vector<FileInUse>& files, const Config& config) {
  const bool may_rotate = profile_of(config.jdk).unified_logging || config.flags.on(flags::UseGCLogFileRotation);
  for (const std::string& option : config.log_options) {
    const FileInUse log{log_file_name(log_file_of(option).value_or(""), config), "the log"};
    if (is_no_file(log.path)) continue;
    for (const FileInUse& file : files) {
      if (is_same_file(log.path, file.path)) refuse(log, file.role);
      if (may_rotate && is_same_file(log.path, log_that_rotates_into(file.path))) refuse(file, "a part of the log");
    }
  }
}

}  // namespace

void refuse_clashes(std::vector<FileInUse> files, const Config* config) {
  std::erase_if(files, [](const FileInUse& file) { return is_no_file(file.path); });
  files.push_back({"/dev/stdout", "stdout"});
  for (auto file = files.begin(); file != files.end(); ++file) {
    for (auto later = file + 1; later != files.end(); ++later) {
      if (is_same_file(file->path, later->path)) refuse(*file, later->role);
    }
  }
  if (config != nullptr) refuse_clashes_with_logs(files, *config);
}

}  // namespace gcsim
