#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/scenario/java_export.h"
#include "sim/scenario/java_names.h"

namespace gcsim {

/// Lines of Java, without their outer indentation.
using JavaLines = std::vector<std::string>;

/// `head {`, the indented body and `}`.
JavaLines java_block(const std::string& head, const JavaLines& body);
JavaLines& operator+=(JavaLines& lines, const JavaLines& more);

/// What the statements need to know of the whole program.
struct JavaTraits {
  bool threads = false;
  bool lifetimes = false;
  bool clock = false;
  std::size_t size = 0;  ///< In steps.

  /// Variables are the locals of `main`, unless threads or several methods share them.
  bool variables_are_fields() const { return threads || size > largest_method; }
  static constexpr std::size_t largest_method = 500;
};

/// Writes steps as statements, and gathers the members that those need.
class JavaSteps {
 public:
  JavaSteps(const Scenario& scenario, const JavaOptions& options, const JavaTraits& traits);

  JavaLines statements(const Steps& steps);
  JavaLines declaration(step::VariableIndex variable) const;

  const JavaNames& names() const { return names_; }
  const JavaLines& members() const { return members_; }
  /// The files of sim/scenario/java that are needed.
  const std::set<std::string>& helpers() const { return helpers_; }

 private:
  JavaLines write(const step::New& step);
  JavaLines write(const step::Tree& step);
  JavaLines write(const step::Copy& step);
  JavaLines write(const step::Drop& step);
  JavaLines write(const step::NewList& step);
  JavaLines write(const step::NewCache& step);
  JavaLines write(const step::Clear& step);
  JavaLines write(const step::NewReference& step);
  JavaLines write(const step::LoadClasses& step);
  JavaLines write(const step::Loop& step);
  JavaLines write(const step::Chance& step);
  JavaLines write(const step::SinceJdk& step);
  JavaLines write(const step::Scope& step);
  JavaLines write(const step::Try& step);
  JavaLines write(const step::Sleep& step);
  JavaLines write(const step::Gc& step);
  JavaLines write(const step::Say& step);
  JavaLines write(const step::Print& step);
  JavaLines write(const step::Check& step);
  JavaLines write(const step::Rate& step);
  JavaLines write(const step::Threads& step);
  JavaLines write(const step::Join& step);
  JavaLines write(const step::Critical& step);

  // Places (java_places.cpp).
  std::string load(const step::Place& place, std::size_t accesses);
  std::string load(const step::Place& place) { return load(place, place.path.size()); }
  JavaLines store(const step::Place& place, const std::string& value);
  JavaLines deliver(const step::Target& target, const std::string& value, bool small = true);
  JavaLines add(step::VariableIndex collection, const std::string& value);
  std::string as_list(step::VariableIndex variable) const;
  std::string field_of(const std::string& object, std::uint32_t field, std::uint32_t class_index) const;
  std::string accessor(std::uint32_t field);
  std::string draw_below(const std::string& bound);
  std::string draw(const step::Range& range);

  JavaLines repeated(std::uint64_t times, const JavaLines& body);
  JavaLines branch(const std::string& condition, const Steps& then, const Steps& otherwise);
  JavaLines nulled(const std::vector<step::VariableIndex>& variables) const;
  JavaLines in_own_method(const JavaLines& body);
  JavaLines expiry() const;
  std::string fresh(std::string_view stem) { return std::string{stem} + std::to_string(serial_++); }

  const Scenario& scenario_;
  const JavaOptions& options_;
  const JavaTraits& traits_;
  JavaNames names_;
  std::vector<std::vector<std::uint32_t>> classes_with_field_;
  JavaLines members_;
  JavaLines thread_members_;  ///< Of the thread that is being written.
  bool in_thread_ = false;
  std::set<std::string> helpers_;
  std::set<std::string> methods_;
  std::size_t serial_ = 0;
};

}  // namespace gcsim
