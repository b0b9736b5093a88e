#include "app/io/basics/zarr_folder.hpp"

#include <format>
#include <fstream>

#include "app/io/basics/names.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

std::string withConstantsQuoted(std::string_view text) {
  std::string quoted;
  bool isInText = false;
  while (!text.empty()) {
    std::size_t length = isInText && text.front() == '\\' ? 2 : 1;
    if (text.front() == '"') isInText = !isInText;
    for (const std::string_view constant : {"NaN", "Infinity", "-Infinity"}) {
      if (!isInText && text.starts_with(constant)) length = constant.size();
    }
    const std::string_view quote = !isInText && length > 1 ? "\"" : "";
    quoted.append(quote).append(text.substr(0, length)).append(quote);
    text.remove_prefix(std::min(length, text.size()));
  }
  return quoted;
}

}  // namespace

nlohmann::json readZarrJson(const std::filesystem::path& file) {
  constexpr std::uintmax_t mostBytes = 64 << 20;
  constexpr int mostDepth = 100;
  const std::string name = file.filename();
  if (file_size(file) > mostBytes) throw Error(std::format("its {} is too large to be metadata", name));
  std::string text(file_size(file), '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)))
    throw Error(std::format("its {} cannot be read", name));
  // Copying what is nested without end would overflow the stack.
  const auto isShallow = [](int depth, auto /*event*/, const auto& /*parsed*/) { return depth < mostDepth; };
  auto json = nlohmann::json::parse(withConstantsQuoted(text), isShallow, false);
  if (!json.is_object()) throw Error(std::format("its {} is cut short or damaged", name));
  return json;
}

ZarrNode ZarrNode::open(const std::filesystem::path& folder) {
  if (!isZarrFolder(folder)) throw Error("this is no Zarr folder: it has no zarr.json, .zgroup or .zarray");
  ZarrNode node{folder};
  if (exists(folder / "zarr.json")) {
    node.version = 3;
    nlohmann::json all = readZarrJson(folder / "zarr.json");
    if (all["attributes"].is_object()) node.attributes = all["attributes"];
    if (all["node_type"] == "array") node.array = std::move(all);
    return node;
  }
  if (exists(folder / ".zarray")) node.array = readZarrJson(folder / ".zarray");
  if (exists(folder / ".zattrs")) node.attributes = readZarrJson(folder / ".zattrs");
  return node;
}

std::optional<std::filesystem::path> labelsFolderOf(const std::filesystem::path& path,
                                                    const std::optional<std::string>& series) {
  try {
    ZarrNode node = ZarrNode::open(path);
    if (node.holdsSeries()) node = ZarrNode::open(path / series.value_or("0"));
    if (!node.isImage() || node.ome().contains("image-label")) return std::nullopt;
    return node.folder / "labels";
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace warplens::io
