#include "compute/text/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "compute/backend/cpu.hpp"
#include "compute/text/letters.hpp"

namespace warplens {
namespace {

bool isDecimalDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// A separator stays unless it parts thousands, so that "1,5" is no number rather than 15.
std::string withoutThousands(std::string text, std::string_view separator) {
  const std::size_t last = text.rfind(separator);
  if (last == std::string::npos || text.starts_with('0') || !isDecimalDigit(text.front())) return text;
  const std::size_t lastGroup = last + separator.size();
  const std::size_t end = std::min(text.find_first_not_of("0123456789", lastGroup), text.size());
  return end - lastGroup == 3 && text.find('.') > last ? replaceAll(text, separator, "") : text;
}

/// Gives what std::from_chars can read, if the text is a number; else nothing or what it cannot.
std::string bareNumber(std::string_view text) {
  const auto takeOff = [&](std::initializer_list<std::string_view> signs) {
    const std::string_view whole = text = trimSpaces(text);
    for (const std::string_view sign : signs) {
      if (whole.starts_with(sign)) text = whole.substr(sign.size());
      if (whole.ends_with(sign)) text = whole.substr(0, whole.size() - sign.size());
    }
    return text.size() < whole.size();
  };
  const auto takeOffUnit = [&] { return takeOff({"%", "$", "€", "£", "¥", "₹", "₩", "₽", "₺", "¢"}); };
  const bool hadUnit = takeOffUnit();
  text = trimSpaces(text);
  // Accountants write a loss in brackets, or with the minus last.
  bool isNegative = text.starts_with('(') && text.ends_with(')');
  if (isNegative) {
    text = text.substr(1, text.size() - 2);
  } else if (text.starts_with('+')) {
    text.remove_prefix(1);
  } else {
    isNegative = takeOff({"-", "−"});
  }
  if (!hadUnit) takeOffUnit();

  std::string digits(trimSpaces(text));
  if (digits.empty() || (!isDecimalDigit(digits.front()) && digits.front() != '.')) return {};
  for (const std::string_view separator : {",", " ", "\u00A0", "\u202F"})
    digits = withoutThousands(std::move(digits), separator);
  return isNegative ? "-" + digits : digits;
}

template <class T>
std::optional<T> readAllOf(std::string_view text) {
  T number{};
  const bool isRead = std::from_chars(text.begin(), text.end(), number) == std::from_chars_result{text.end()};
  return isRead ? std::optional(number) : std::nullopt;
}

/// Gives nothing if one of the numbers is not written as a T.
template <class T>
std::optional<Array> asIntegers(const std::vector<std::string>& bare, const Buffer<double>& reals) {
  const auto integers = hostBuffer<T>(reals.size());
  const auto isNumber = [&](Index i) { return !std::isnan(reals.data()[i]); };
  for (Index i = 0; i < reals.size(); ++i) {
    const std::optional<T> integer = readAllOf<T>(bare[i]);
    if (!integer && isNumber(i)) return std::nullopt;
    integers.data()[i] = integer.value_or(0);
  }
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(reals.size(), 8));
  for (Index byte = 0; byte < validBits.size(); ++byte)
    validBits.data()[byte] = packValidByte(byte, reals.size(), isNumber);
  return Array(integers, validBits);
}

}  // namespace

Array parseNumbers(const Executor& executor, const Dictionary& texts) {
  std::vector<std::string> bare(texts.size());
  const auto reals = hostBuffer<double>(std::ssize(texts));
  cpu::forChunks(executor, reals.size(), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      bare[i] = bareNumber(texts[i]);
      reals.data()[i] = readAllOf<double>(bare[i]).value_or(notANumber);
    }
  });
  if (std::optional<Array> integers = asIntegers<std::int64_t>(bare, reals)) return *integers;
  return asIntegers<std::uint64_t>(bare, reals).value_or(Array(reals));
}

}  // namespace warplens
