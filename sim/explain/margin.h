#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

enum class Style : std::uint8_t { plain, heading, faint, warning, narration, eden, survivor, old, humongous };

/// Lays out explanations. Every line that it returns begins with `mark`, which sets them apart from the log.
struct Margin {
  static constexpr std::string_view mark = "│";

  bool colour = false;
  std::size_t width = 100;

  using Row = std::vector<std::string>;

  std::string styled(std::string_view text, Style style) const;
  /// One line as it is, with any styles that it has.
  std::string line(std::string_view text = "") const;
  /// Wrapped, with the later lines indented as far as `lead` is wide. Nothing for an empty text.
  std::string paragraph(std::string_view text, Style style = Style::plain, std::string_view lead = "") const;
  std::string bullet(std::string_view text) const { return paragraph(text, Style::plain, "• "); }
  /// A remark under a bullet.
  std::string aside(std::string_view text, Style style) const { return paragraph(text, style, "  "); }
  /// Columns padded to their widest cell, but at most to `widest`. The last column is wrapped.
  std::string table(const std::vector<Row>& rows, std::size_t indent, std::size_t widest = 40) const;
};

/// In a terminal's columns, of which a Chinese character takes two.
std::size_t display_width(std::string_view text);
std::string padded(std::string_view text, std::size_t width);

}  // namespace gcsim
