#pragma once

#include <memory>
#include <string_view>

#include "sim/events/listener.h"
#include "sim/log/log_stream.h"

namespace gcsim {

/// The log of a collector that HotSpot lacks, made from the events that every collector has.
std::unique_ptr<Listener> make_plain_writer(LogStream& stream, std::string_view collector);

}  // namespace gcsim
