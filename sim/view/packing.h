#pragma once

#include <string>
#include <string_view>

namespace gcsim::view {

std::string base64(std::string_view bytes);

/// Gzipped and in base 64, so that nothing in the text can mean anything to HTML.
std::string packed(std::string_view text);

}  // namespace gcsim::view
