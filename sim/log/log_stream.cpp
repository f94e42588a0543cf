#include "sim/log/log_stream.h"

namespace gcsim {

void LogStream::print(std::string_view text) {
  bytes_given_ += text.size();
  if (filter_ == nullptr) return write(text);
  filter_->write(text, *this);
}

void LogStream::finish() {
  if (filter_ != nullptr) filter_->finish(*this);
  flush();
}

void LogStream::continue_in(Output& target) {
  if (target_ != nullptr) next_ = {next_.part + 1, 1};
  target_ = &target;
  part_start_ = bytes_;
}

void LogStream::write(std::string_view text) {
  if (text.empty()) return;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    ++lines_;
    ++next_.line;
  }
  last_ = {next_.part, next_.line - (text.back() == '\n' ? 1 : 0)};
  bytes_ += text.size();
  target_->write(text);
}

}  // namespace gcsim
