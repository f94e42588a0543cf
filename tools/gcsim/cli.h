#pragma once

#include "sim/run/descriptor.h"

namespace gcsim::cli {

/// The whole `gcsim` program, with these collectors beside the built-in ones. Returns the exit status.
int main(int count, char** words, CollectorDescriptors more_collectors = {});

}  // namespace gcsim::cli
