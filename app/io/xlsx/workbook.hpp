// What the sheets of a workbook share.
#pragma once

#include <utility>

#include "app/io/xlsx/package.hpp"

namespace warplens::io {

inline constexpr Index sheetRows = 1'048'576;
/// Serial numbers count days from the end of 1899, as if 1900 were a leap year.
inline constexpr Index serialOf1970 = 25'569;
inline constexpr Index serialOfMarch1900 = 61;

/// How a style shows a cell. The last is that of a cell typed after an apostrophe, which is text for certain.
enum class Shown : std::uint8_t { asNumber, asDate, asTimeOfDay, asDuration, asMarkedText };

struct Workbook {
  struct Sheet {
    std::string name;
    /// In the package.
    std::string file;
    bool isHidden = false;
  };

  std::vector<Sheet> sheets;
  std::vector<std::string> strings;
  std::vector<Shown> styles;
  bool countsFrom1904 = false;

  static Workbook of(const Package& package);
};

/// Collects the text of a shared or an inline string, which may be in several runs.
class RichText {
 public:
  void start(std::string_view element) { isPhonetic_ = isPhonetic_ || element == "rPh"; }
  void end(std::string_view element, std::string_view text);
  std::string take() { return std::exchange(text_, {}); }

 private:
  std::string text_;
  bool isPhonetic_ = false;
};

/// Letters that XML cannot hold are written as in "_x000D_".
bool startsWithEscape(std::string_view text);
std::string unescaped(std::string_view text);

}  // namespace warplens::io
