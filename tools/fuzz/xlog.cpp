// Any text after -Xlog is read or refused with a message, and no file is opened. The first byte chooses the JDK, and
// each line is one option.
#include "sim/log/xlog.h"

#include <array>
#include <string>

#include "sim/base/errors.h"
#include "sim/base/spelling.h"
#include "sim/jvm/log_options.h"
#include "sim/log/log_file.h"
#include "sim/log/xlog_notices.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace gcsim;
  if (size == 0) return 0;
  static constexpr std::array jdks{Jdk::v11, Jdk::v17, Jdk::v21};
  static const std::array modelled{UnifiedLog::Topic{"gc"}, UnifiedLog::Topic{"gc,age", Level::trace}};
  Config config;
  config.jdk = jdks[static_cast<unsigned char>(bytes[0]) % jdks.size()];
  try {
    for (const std::string_view line : split({bytes + 1, size - 1}, '\n')) {
      const std::string option = "-Xlog" + std::string{line};
      if (!read_log_option(config, option)) continue;
      if (const auto file = log_file_of(option)) log_file_name(*file, config);
      if (log_file_of(option) && line.starts_with(':')) xlog_on_stdout(option);
    }
    settle_log_options(config);
    unmodelled_selectors(read_xlog_options(config), modelled, config.jdk);
  } catch (const UserError&) {
  } catch (const JvmRefusal&) {
  }
  return 0;
}
