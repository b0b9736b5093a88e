#include "compute/text/letters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <clocale>
#include <cwctype>

#include "base/error.hpp"

namespace warplens {
namespace {

/// The C library keeps Unicode's tables of case in any locale of UTF-8.
locale_t unicodeLocale() {
  static auto* const locale = [] {
    auto* const neutral = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return neutral != nullptr ? neutral : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nullptr);
  }();
  if (locale == nullptr) throw Error("changing the case of text needs the system's C.UTF-8 locale");
  return locale;
}

struct Letter {
  wint_t code = 0;
  /// It is 0 if the bytes are not UTF-8.
  int bytes = 0;
};

Letter firstLetter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const int bytes = std::countl_one(lead);
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > std::ssize(text)) return {};
  wint_t code = lead & (0x7FU >> bytes);
  for (const unsigned char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return {};
    code = code << 6 | (next & 0x3F);
  }
  return {code, bytes};
}

void appendLetter(std::string& text, wint_t code) {
  constexpr std::array<wint_t, 3> leastOfLength{0x80, 0x800, 0x10000};
  constexpr std::array<wint_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
  auto following = std::ranges::upper_bound(leastOfLength, code) - leastOfLength.begin();
  text += static_cast<char>(leads.at(following) | code >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (code >> 6 * following & 0x3F));
}

std::string mapLetters(std::string_view text, wint_t (*map)(wint_t, locale_t)) {
  auto* const locale = unicodeLocale();
  std::string mapped;
  while (!text.empty()) {
    const Letter letter = firstLetter(text);
    const std::string_view bytes = text.substr(0, std::max(letter.bytes, 1));
    if (const wint_t code = map(letter.code, locale); code == letter.code) {
      mapped += bytes;
    } else {
      appendLetter(mapped, code);
    }
    text.remove_prefix(bytes.size());
  }
  return mapped;
}

}  // namespace

std::string lowerLetters(std::string_view text) {
  return mapLetters(text, towlower_l);
}

std::string upperLetters(std::string_view text) {
  return mapLetters(text, towupper_l);
}

std::string_view trimSpaces(std::string_view text) {
  constexpr auto spaces = std::to_array<std::string_view>(
      {" ", "\t", "\n", "\r", "\f", "\v", "\u00A0", "\u2007", "\u2009", "\u202F", "\u3000"});
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement) {
  std::string replaced;
  for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos;) {
    replaced.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + part.size());
  }
  return replaced.append(text);
}

}  // namespace warplens
