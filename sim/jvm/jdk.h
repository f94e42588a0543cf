#pragma once

#include <array>
#include <concepts>
#include <cstddef>

namespace gcsim {

enum class Jdk { v8, v11, v17, v21 };

inline constexpr std::array all_jdks{Jdk::v8, Jdk::v11, Jdk::v17, Jdk::v21};

/// One value for all JDKs, or one each for 8, 11, 17 and 21: `PerJdk<bool> unloads_classes{false, false, true, true}`.
template <class T>
class PerJdk {
 public:
  constexpr PerJdk() = default;
  template <std::convertible_to<T> Value>
  constexpr PerJdk(const Value& all) : PerJdk(T(all), T(all), T(all), T(all)) {}
  constexpr PerJdk(T v8, T v11, T v17, T v21) : values_{v8, v11, v17, v21} {}

  constexpr const T& operator[](Jdk jdk) const { return values_[static_cast<std::size_t>(jdk)]; }

 private:
  std::array<T, all_jdks.size()> values_{};
};

}  // namespace gcsim
