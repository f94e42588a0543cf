#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/jvm/config.h"

namespace gcsim {

/// A file that a command reads or writes. An empty path and "-" are no file.
struct FileInUse {
  std::string path;
  std::string_view role;  ///< "the scenario"
};

/// Throws `UserError` if two of the files, or one of them and stdout, are the same regular file. It need not exist yet.
/// With a config, the same goes for each file that its logs could write or rotate into.
void refuse_clashes(std::vector<FileInUse> files, const Config* config = nullptr);

}  // namespace gcsim
