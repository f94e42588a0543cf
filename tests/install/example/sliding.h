#pragma once

#include "sim/run/descriptor.h"

extern const gcsim::CollectorDescriptor sliding_collector;
