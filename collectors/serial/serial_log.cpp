#include "collectors/serial/serial_log.h"

#include <algorithm>

#include "collectors/shared/classic_log.h"

namespace gcsim {
namespace {

constexpr Bytes card_size = 512;

template <class Writer>
class WithTenured final : public Writer {
 public:
  using Writer::Writer;

 private:
  // The third address is the next card boundary, at which the table of object starts needs a new entry.
  void describe_heap(HeapText& out, const HeapUsage& usage) const override {
    const Usage& old = usage.old;
    const Address end = old.bottom + old.capacity;
    describe_classic_young(out, usage);
    out.generation("tenured generation", 20, old, end);
    out.line("   the space {}K, {:3}% used [{}, {}, {}, {})", old.capacity / KB, old.used * 100 / old.capacity,
             out.address(old.bottom), out.address(old.bottom + old.used),
             out.address(old.bottom + std::max(align_up(old.used, card_size), card_size)), out.address(end));
  }
};

}  // namespace

std::unique_ptr<Listener> serial_legacy_log(LegacyLog& log) {
  return std::make_unique<WithTenured<ClassicLegacyWriter>>(log, "Tenured");
}

std::unique_ptr<Listener> serial_unified_log(UnifiedLog& log) {
  return std::make_unique<WithTenured<ClassicUnifiedWriter>>(log, "Serial", "DefNew", "Tenured");
}

}  // namespace gcsim
