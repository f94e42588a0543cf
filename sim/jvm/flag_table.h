#pragma once

#include <string_view>
#include <vector>

#include "sim/jvm/collector_choice.h"
#include "sim/jvm/flag.h"

namespace gcsim {

/// Every modelled flag: the shared ones, the logging ones, and those of the given collectors.
class FlagTable {
 public:
  explicit FlagTable(std::vector<const CollectorChoice*> collectors);

  const Flag* find(std::string_view name) const;
  /// Sorted by name, each name once.
  FlagList flags() const { return flags_; }
  CollectorChoices collectors() const { return collectors_; }

  const CollectorChoice* collector(std::string_view name) const;
  /// Of any JDK.
  const Shorthand* shorthand(std::string_view option) const;
  bool selects_a_collector(std::string_view name) const;
  /// As `-XX:+UseG1GC` does.
  bool turns_a_collector_on(std::string_view argument) const {
    return argument.starts_with("-XX:+") && selects_a_collector(argument.substr(argument.find('+') + 1));
  }
  /// The collectors that list the flag as their own: none for a shared flag.
  std::vector<std::string_view> owners(const Flag& flag) const;

 private:
  std::vector<const CollectorChoice*> collectors_;
  std::vector<const Flag*> flags_;
};

bool lists(FlagList flags, std::string_view name);

}  // namespace gcsim
