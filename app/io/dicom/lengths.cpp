#include "app/io/dicom/lengths.hpp"

#include <fstream>

#include "app/io/payload.hpp"

namespace warplens::io {
namespace {

constexpr std::uint16_t metaGroup = 2;
constexpr std::uint16_t pixelGroup = 0x7FE0;
constexpr std::uint16_t itemGroup = 0xFFFE;
constexpr std::uint32_t endless = ~0U;
constexpr std::string_view untypedSyntax = "1.2.840.10008.1.2";

struct ElementHead {
  std::uint16_t group;
  std::uint16_t number;
  std::string type;  ///< Empty where the syntax leaves it out.
  std::uint32_t length;
};

/// Nothing at the end of the file, or where its elements can no longer be followed.
std::optional<ElementHead> nextHead(std::istream& input, std::string_view syntax) {
  std::array<std::uint16_t, 4> words{};
  if (!input.read(reinterpret_cast<char*>(words.data()), sizeof(words))) return {};
  ElementHead head{words[0], words[1], {}, std::bit_cast<std::array<std::uint32_t, 2>>(words)[1]};
  if (head.group != metaGroup) {
    const bool isBigEndianOrDeflated = syntax == "1.2.840.10008.1.2.2" || syntax == "1.2.840.10008.1.2.1.99";
    if (isBigEndianOrDeflated) return {};
    if (head.group == itemGroup || syntax == untypedSyntax) return head;
  }
  head.type.assign(reinterpret_cast<const char*>(&words[2]), 2);
  head.length = words[3];
  if (std::string_view("OB OD OF OL OV OW SQ SV UC UN UR UT UV").find(head.type) != std::string_view::npos)
    input.read(reinterpret_cast<char*>(&head.length), sizeof(head.length));
  // What a sequence of unknown type holds has no types.
  if (head.type[0] < 'A' || head.type[0] > 'Z' || (head.type == "UN" && head.length == endless)) return {};
  return head;
}

}  // namespace

void requirePlausibleLengths(const std::filesystem::path& file) {
  constexpr Index harmless = Index{64} << 20;
  const auto size = static_cast<Index>(file_size(file));
  std::ifstream input(file, std::ios::binary);
  input.seekg(128);
  std::string mark(4, '\0');
  if (!input.read(mark.data(), 4) || mark != "DICM") input.seekg(0);

  std::string syntax(untypedSyntax);
  bool inPixels = false;
  while (const auto head = nextHead(input, syntax)) {
    inPixels = inPixels || head->group == pixelGroup;
    if (head->length == endless) continue;
    if (head->length > harmless) requireRoom(head->length, size - input.tellg());

    const bool holdsElements = head->group == itemGroup ? !inPixels : head->type == "SQ";
    if (head->group == metaGroup && head->number == 0x10 && head->length < 100) {
      syntax.resize(head->length);
      input.read(syntax.data(), head->length);
      syntax.resize(syntax.find_last_of("0123456789") + 1);
    } else if (!holdsElements) {
      input.seekg(head->length, std::ios::cur);
    }
  }
}

}  // namespace warplens::io
