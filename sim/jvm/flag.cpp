#include "sim/jvm/flag.h"

#include <utility>

namespace gcsim {

const FlagValues::Setting* FlagValues::find(const Flag& flag) const {
  for (const Setting& each : settings_) {
    if (each.flag->name == flag.name) return &each;
  }
  return nullptr;
}

FlagValues::Setting& FlagValues::setting(const Flag& flag) {
  if (const Setting* found = find(flag)) return settings_[found - settings_.data()];
  return settings_.emplace_back(Setting{&flag, flag.initial[jdk_]});
}

FlagValue FlagValues::value(const Flag& flag) const {
  const Setting* found = find(flag);
  return found ? found->value : flag.initial[jdk_];
}

std::string_view FlagValues::text(const Flag& flag) const {
  const Setting* found = find(flag);
  return found ? found->text : std::string_view{};
}

bool FlagValues::given(const Flag& flag) const {
  const Setting* found = find(flag);
  return found && found->given;
}

void FlagValues::set(const Flag& flag, FlagValue value) {
  settle(flag, value);
  setting(flag).listed = value;
}

void FlagValues::settle(const Flag& flag, FlagValue value) {
  Setting& changed = setting(flag);
  changed.value = value;
  changed.ergonomic = true;
}

void FlagValues::set_default(const Flag& flag, FlagValue value) {
  if (!given(flag)) setting(flag).value = value;
}

void FlagValues::give(const Flag& flag, FlagValue value, std::string text) {
  setting(flag) = {.flag = &flag, .value = value, .text = std::move(text), .given = true, .listed = value};
}

}  // namespace gcsim
