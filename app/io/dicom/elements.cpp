#include "app/io/dicom/elements.hpp"

#include <gdcmSequenceOfItems.h>
#include <gdcmTrace.h>

#include <mutex>
#include <ranges>

#include "app/io/basics/values.hpp"
#include "app/io/text/decode.hpp"

namespace warplens::io::dicom {

gdcm::Tag toGdcm(Tag tag) {
  return {static_cast<std::uint32_t>(tag)};
}

void silenceGdcm() {
  static std::once_flag once;
  std::call_once(once, [] {
    gdcm::Trace::WarningOff();
    gdcm::Trace::ErrorOff();
  });
}

std::string_view bytesAt(const gdcm::DataSet& set, Tag tag) {
  if (!set.FindDataElement(toGdcm(tag))) return {};
  const gdcm::ByteValue* value = set.GetDataElement(toGdcm(tag)).GetByteValue();
  return value == nullptr ? std::string_view() : std::string_view(value->GetPointer(), value->GetLength());
}

/// The file's own encoding is not heeded, so other text is shown as far as it is ASCII.
std::string textAt(const gdcm::DataSet& set, Tag tag) {
  const std::string_view bytes = bytesAt(set, tag);
  std::string text(trimmed(bytes.substr(0, bytes.find('\0'))));
  if (!isText(text)) std::ranges::replace_if(text, [](char letter) { return letter < 0; }, '?');
  return text;
}

std::vector<double> numbersIn(std::string_view text) {
  std::vector<double> numbers;
  for (const auto part : std::views::split(text, '\\')) {
    std::string_view spelt = trimmed({part.begin(), part.end()});
    skip(spelt, "+");
    const auto [end, error] = std::from_chars(spelt.begin(), spelt.end(), numbers.emplace_back());
    if (error != std::errc{} || end != spelt.end() || !std::isfinite(numbers.back())) return {};
  }
  return numbers;
}

std::vector<double> numbersAt(const gdcm::DataSet& set, Tag tag) {
  return numbersIn(textAt(set, tag));
}

double numberAt(const gdcm::DataSet& set, Tag tag, double otherwise) {
  const std::vector<double> numbers = numbersAt(set, tag);
  return numbers.empty() ? otherwise : numbers.front();
}

double doubleAt(const gdcm::DataSet& set, Tag tag, double otherwise) {
  const std::string_view bytes = bytesAt(set, tag);
  if (bytes.size() != sizeof(double)) return otherwise;
  double value = 0;
  std::ranges::copy(bytes, reinterpret_cast<char*>(&value));
  return std::isfinite(value) ? value : otherwise;
}

std::vector<std::uint16_t> shortsAt(const gdcm::DataSet& set, Tag tag) {
  const std::string_view bytes = bytesAt(set, tag);
  std::vector<std::uint16_t> values(bytes.size() / 2);
  std::ranges::copy(bytes.substr(0, 2 * values.size()), reinterpret_cast<char*>(values.data()));
  return values;
}

Index shortAt(const gdcm::DataSet& set, Tag tag) {
  const std::vector<std::uint16_t> values = shortsAt(set, tag);
  return values.size() == 1 ? values.front() : 0;
}

std::vector<gdcm::DataSet> itemsAt(const gdcm::DataSet& set, Tag tag) {
  std::vector<gdcm::DataSet> items;
  if (!set.FindDataElement(toGdcm(tag))) return items;
  const auto sequence = set.GetDataElement(toGdcm(tag)).GetValueAsSQ();
  for (std::size_t i = 1; sequence != nullptr && i <= sequence->GetNumberOfItems(); ++i)
    items.push_back(sequence->GetItem(i).GetNestedDataSet());
  return items;
}

}  // namespace warplens::io::dicom
