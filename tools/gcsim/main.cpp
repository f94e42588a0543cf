#include "tools/gcsim/cli.h"

int main(int count, char** words) { return gcsim::cli::main(count, words); }
