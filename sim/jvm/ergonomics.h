#pragma once

#include "sim/jvm/config.h"
#include "sim/jvm/flag_table.h"

namespace gcsim {

/// Sets the CPUs, the memory and the default number of GC threads.
void size_machine(Config& config);

/// Finds the collector that `config.collector` or the flags name, or else the JDK's default for the machine.
const CollectorChoice& choose_collector(Config& config, const FlagTable& table);

/// Derives the sizes of the heap and of Metaspace, and the width of pointers, from the flags and the machine.
void size_memory(Config& config);

}  // namespace gcsim
