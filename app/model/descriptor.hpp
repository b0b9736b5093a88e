#pragma once

#include "app/model/field.hpp"
#include "app/model/views.hpp"

namespace warplens::model {

/// It is the type of what flows along an edge of the graph. `columns` join the table that they were made
/// from.
enum class PortKind : std::uint8_t { table, columns, volume, mask, labels, surface };

std::string_view nameOf(PortKind kind);

/// Gives the kind of file that an output is written as.
DataKind fileKindOf(PortKind kind);

/// Every step has this input, and belongs to the data that it leads back to.
inline constexpr const char* dataInput = "data";
/// In this input a step takes the mask of the voxels that count.
inline constexpr const char* regionInput = "within";

struct Input {
  std::string id = dataInput;
  /// The first is the kind that it is meant for.
  std::vector<PortKind> accepts;
  /// By default the main output of this analysis feeds it, and its fields are then in the form and the
  /// subcommand.
  std::string madeBy;
  /// These two are set if the user chooses it: a file, or in the window an open table or another step.
  std::string label;
  std::string help;
  /// The subcommand takes several files, and makes a step of each.
  bool isRepeatable = false;
  /// With this it may be left out, and a form calls that so.
  std::string noneLabel;
  /// It is always a file of its own.
  bool isFile = false;

  [[nodiscard]] bool isOptional() const { return !noneLabel.empty(); }
  [[nodiscard]] bool isOtherTable() const { return id != dataInput && accepts.front() == PortKind::table; }
  [[nodiscard]] bool takes(PortKind kind) const { return std::ranges::count(accepts, kind) > 0; }
  [[nodiscard]] bool isOfMask() const {
    return accepts.front() == PortKind::mask || accepts.front() == PortKind::labels;
  }
};

struct Output {
  /// The main output has no id.
  std::string id;
  PortKind kind = PortKind::table;
  std::string label;
  std::string help;
  std::optional<DataKind> onlyFor;
  /// It is a second name for the option that writes it.
  std::string alias;
  /// For a table with a row for each object, this is the output that has their labels. The table gets a tab.
  std::string describes;
  /// For a table, these are the columns to plot and to cluster, the best first.
  std::vector<std::string> featured;

  [[nodiscard]] bool isFor(DataKind input) const { return onlyFor.value_or(input) == input; }
};

/// Says what an output of columns is called, so that other steps can use the names before it is computed.
struct ColumnNaming {
  std::string name;
  /// With this, the user names the column.
  std::string nameField;
  /// With this, there are that many columns, and `name` is followed by a number.
  std::string countField;
  /// It does the same where the count is fixed.
  int count = 0;
  /// While the user has given no name, the column is named by the values of these fields.
  std::vector<std::string> describingFields;
  /// With this, the step makes no column, and gives the one in this field its name.
  std::string renamedField;
};

/// The window lists the analyses under these, in this order. A chart is a view, and is not listed as a step.
enum class Purpose : std::uint8_t {
  clean,
  columns,
  summarise,
  combine,
  cluster,
  chart,
  prepare,
  region,
  segment,
  refine,
  measure
};

/// An analysis is declared once, for the menu, the form, the views and the subcommand.
struct Descriptor {
  std::string id;
  std::string title;
  std::string help;
  /// It names a file of resources/icons. An analysis with none is not offered in the window.
  std::string icon;
  std::string shortcut;
  Purpose purpose = Purpose::summarise;
  /// A search also finds it by these, which are other tools' words for it.
  std::string keywords;
  /// The form offers these analyses side by side, this one among them, with a sentence on how to choose.
  std::vector<std::string> alternatives;
  std::string advice;
  /// The first is the data.
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  ColumnNaming columnNaming;
  std::vector<Field> fields;
  std::vector<View> views;
  /// It is one of the main analyses, which have buttons.
  bool hasButton = false;
  /// It is quick enough to follow the mouse, so it runs with the views' queries.
  bool isLive = false;
  /// The window adds it to all data that is opened.
  bool isAddedOnOpening = false;
  /// Its output has every column of its input.
  bool keepsAllColumns = false;
  /// The data's other steps take its output in place of its input.
  bool replacesInput = false;
  /// A condition that no row meets is no error.
  bool acceptsNoRows = false;
  /// The window adds it to work in place; see Node::isInPlace.
  bool startsInPlace = false;
  /// Its form leaves out the fields that have no bearing, where others grey them.
  bool hidesUnusedFields = false;
  /// Each row of its output stands for a group of its input's rows, whose keys are in this field.
  std::string groupKeysField;
  /// It reads the channel in this field from its data's file.
  std::string channelField;
  /// It is the number of its report by which a batch first compares the files.
  std::string mainNumber;

  [[nodiscard]] bool takes(DataKind kind) const;
  [[nodiscard]] bool isInWindow() const { return !icon.empty(); }
  [[nodiscard]] bool isOfferedFor(DataKind kind) const { return isInWindow() && takes(kind); }
  [[nodiscard]] bool isChart() const { return purpose == Purpose::chart; }
  /// Gives the input of a second table, or null.
  [[nodiscard]] const Input* otherTableInput() const;
  [[nodiscard]] const Input* findInput(std::string_view input) const;
  /// Tells whether it adds columns when its data is a table.
  [[nodiscard]] bool addsColumns() const;
  /// These give null if there is none for that kind of data.
  [[nodiscard]] const Output* findOutput(std::string_view output, DataKind input) const;
  [[nodiscard]] const View* findView(ViewKind kind, DataKind input) const;
  /// Gives the output that is a table of objects, or null.
  [[nodiscard]] const Output* objectTable() const;
};

}  // namespace warplens::model
