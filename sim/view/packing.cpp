#include "sim/view/packing.h"

#define ZLIB_CONST
#include <zlib.h>

#include <boost/beast/core/detail/base64.hpp>
#include <new>

namespace gcsim::view {

std::string base64(std::string_view bytes) {
  namespace codec = boost::beast::detail::base64;
  std::string text(codec::encoded_size(bytes.size()), 0);
  codec::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::string packed(std::string_view text) {
  constexpr int gzip_window = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc{};
  }
  // Otherwise the header names the host's system.
  gz_header header{.os = 255};
  deflateSetHeader(&stream, &header);
  std::string bytes(deflateBound(&stream, text.size()), 0);
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  deflate(&stream, Z_FINISH);
  bytes.resize(stream.total_out);
  deflateEnd(&stream);
  return base64(bytes);
}

}  // namespace gcsim::view
