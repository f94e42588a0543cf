#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace gcsim {

/// A data file that the build compiled in (tools/cmake/embed.cmake), named by its path in the checkout.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

std::span<const EmbeddedFile> embedded_files();

inline std::optional<std::string_view> embedded_text(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.text;
  }
  return std::nullopt;
}

}  // namespace gcsim
