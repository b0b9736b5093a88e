#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "app/model/catalogue.hpp"

namespace warplens::model {

enum class NodeId : std::uint32_t {};

/// Names one output of a node.
struct Port {
  /// Beside its main output, data has these: itself as all of its steps leave it, and the selected rows of
  /// that.
  static constexpr const char* table = "table";
  static constexpr const char* selection = "selection";
  /// A table of objects also has the voxels of the selected ones, and their surface.
  static constexpr const char* selectedMask = "selected-mask";
  static constexpr const char* selectedSurface = "selected-surface";

  NodeId node{};
  /// It is empty for the main output.
  std::string output;

  auto operator<=>(const Port&) const = default;
};

/// A node is a recipe for some outputs. It is either data, which has a tab of its own, or a step on some
/// data.
struct Node {
  NodeId id{};
  /// Only data has a name.
  std::string name;
  std::filesystem::path path;
  std::string analysis = readAnalysis;
  Json parameters = Json::object();
  std::map<std::string, Port> inputs;
  /// This condition limits it to some rows. It is empty for all.
  std::string where;
  /// The selection of its data is then its condition.
  bool followsSelection = false;
  /// Others know its new columns by these names. It is empty while they have their own.
  std::vector<std::string> columnNames;
  /// Its table takes the place of its input, though its analysis does not always do so.
  bool isInPlace = false;
  /// It is passed over, as if it were not there.
  bool isOff = false;
  /// It has this place among the steps that read the same table. With 0, it follows them by its age.
  int order = 0;
  /// It is pasted text. The path is then empty, or only names it.
  std::shared_ptr<const std::string> cells;
  /// This condition selects some of a table's rows. It is empty for no selection.
  std::string selection;
  /// It is of a file's data when that was last read. With no value, none is taken.
  std::optional<std::string> fingerprint = "";
  /// Data has loaded once, and been given its first steps.
  bool wasOpened = false;
  /// In a replay, its file takes the place of the one that the steps were made for.
  bool isStandIn = false;
  /// It has been closed or removed, and stays only because other data is made from it.
  bool isHidden = false;
  /// A command reads no others from its file. If it is empty, all are read. It is never saved.
  std::vector<std::string> neededColumns;

  [[nodiscard]] const Descriptor& descriptor() const { return findAnalysis(analysis); }
  [[nodiscard]] bool isData() const { return analysis == readAnalysis || analysis == openAnalysis; }
  [[nodiscard]] bool isFile() const { return !path.empty() && !cells; }
  [[nodiscard]] bool replacesInput() const { return isInPlace || descriptor().replacesInput; }
  /// A node that reads has no such input.
  [[nodiscard]] const Port& data() const { return inputs.at(dataInput); }
  /// Gives the table that the user has chosen for a step to read as well, or null.
  [[nodiscard]] const Port* otherTable() const;
  /// Tells whether a required field is still blank.
  [[nodiscard]] bool isIncomplete() const;
  /// Gives the name without its extension.
  [[nodiscard]] std::string stem() const;
  /// Gives the files that its parameters name.
  [[nodiscard]] std::vector<std::filesystem::path> namedFiles() const;

  bool operator==(const Node&) const = default;
};

}  // namespace warplens::model
