#include "sim/log/output.h"

#include <cerrno>
#include <cstring>

#include "sim/base/errors.h"

namespace gcsim {

void StreamOutput::write(std::string_view text) {
  if (!closed_ && std::fwrite(text.data(), 1, text.size(), stream_) < text.size()) fail();
}

void StreamOutput::flush() {
  if (!closed_ && std::fflush(stream_) != 0) fail();
}

void StreamOutput::fail() {
  const int error = errno;
  closed_ = true;
  if (error == EPIPE) return;
  throw UserError{fmt::format("Cannot write '{}': {}. It is incomplete. Make room, or write it somewhere else.", name_,
                              std::strerror(error))};
}

void LineOutput::write(std::string_view text) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    line_ += text.substr(0, end);
    on_line_(line_);
    line_.clear();
    text.remove_prefix(end + 1);
  }
  line_ += text;
}

}  // namespace gcsim
