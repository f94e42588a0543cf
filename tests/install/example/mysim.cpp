// The whole gcsim command line, with one more collector.
#include <array>

#include "sliding.h"
#include "tools/gcsim/cli.h"

int main(int count, char** words) { return gcsim::cli::main(count, words, std::array{&sliding_collector}); }
