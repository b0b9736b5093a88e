#include "app/io/dicom/lengths.hpp"

#include <fstream>

#include "app/io/payload.hpp"

namespace warplens::io {

void requirePlausibleLengths(const std::filesystem::path& file) {
  struct Element {
    std::uint16_t group;
    std::uint16_t number;
    std::array<char, 2> type;
    std::uint16_t shortLength;
  };
  constexpr std::uint16_t itemGroup = 0xFFFE;
  constexpr std::uint32_t endless = ~0U;
  constexpr Index harmless = Index{64} << 20;
  const auto size = static_cast<Index>(file_size(file));
  std::ifstream input(file, std::ios::binary);
  input.seekg(128);
  std::string text(4, '\0');
  if (!input.read(text.data(), 4) || text != "DICM") input.seekg(0);

  std::string syntax = "1.2.840.10008.1.2";
  bool inPixels = false;
  for (Element element{}; input.read(reinterpret_cast<char*>(&element), sizeof(element));) {
    const bool isMeta = element.group == 2;
    const bool isBigEndianOrDeflated = syntax == "1.2.840.10008.1.2.2" || syntax == "1.2.840.10008.1.2.1.99";
    if (!isMeta && isBigEndianOrDeflated) return;
    const std::string_view type(element.type.data(), 2);
    const bool hasType = isMeta || (element.group != itemGroup && syntax != "1.2.840.10008.1.2");
    std::uint32_t length =
        hasType ? element.shortLength : std::bit_cast<std::array<std::uint32_t, 2>>(element)[1];
    if (hasType &&
        std::string_view("OB OD OF OL OV OW SQ SV UC UN UR UT UV").find(type) != std::string_view::npos)
      input.read(reinterpret_cast<char*>(&length), sizeof(length));
    // What a sequence of unknown type holds has no types.
    if (hasType && (type[0] < 'A' || type[0] > 'Z' || (type == "UN" && length == endless))) return;
    inPixels = inPixels || element.group == 0x7FE0;
    if (length == endless) continue;
    if (length > harmless) requireRoom(length, size - input.tellg());

    if (isMeta && element.number == 0x10 && length < 100) {
      syntax.resize(length);
      input.read(syntax.data(), length);
      syntax.resize(syntax.find_last_of("0123456789") + 1);
    } else if (const bool holdsElements = element.group == itemGroup ? !inPixels : hasType && type == "SQ";
               !holdsElements) {
      input.seekg(length, std::ios::cur);
    }
  }
}

}  // namespace warplens::io
