// Any bytes are a scenario that has a Java program, or are refused with a message.
#include "sim/base/errors.h"
#include "sim/scenario/java_export.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  try {
    gcsim::java_program(gcsim::parse_scenario({bytes, size}, "fuzzed"));
  } catch (const gcsim::UserError&) {
  }
  return 0;
}
