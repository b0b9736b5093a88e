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

struct Input {
  std::string id = dataInput;
  std::vector<PortKind> accepts;
  /// By default the main output of this analysis feeds it, and its fields are then in the form and the
  /// subcommand.
  std::string madeBy;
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
};

/// A step is listed by the value of this field, where it has one.
struct Caption {
  std::string field;
  std::string prefix;
  std::string suffix;
};

/// An analysis is declared once, for the menu, the form, the views and the subcommand.
struct Descriptor {
  std::string id;
  std::string title;
  std::string help;
  /// It names a file of resources/icons. An analysis with none is not offered in the window.
  std::string icon;
  std::string shortcut;
  /// The first is the data.
  std::vector<Input> inputs;
  std::vector<Output> outputs;
  ColumnNaming columnNaming;
  std::vector<Field> fields;
  std::vector<View> views;
  Caption caption;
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

  [[nodiscard]] bool takes(DataKind kind) const;
  [[nodiscard]] bool isInWindow() const { return !icon.empty(); }
  [[nodiscard]] bool isOfferedFor(DataKind kind) const { return isInWindow() && takes(kind); }
  /// Tells whether it adds columns when its data is a table.
  [[nodiscard]] bool addsColumns() const;
  /// These give null if there is none for that kind of data.
  [[nodiscard]] const Output* findOutput(std::string_view output, DataKind input) const;
  [[nodiscard]] const View* findView(ViewKind kind, DataKind input) const;
  /// Gives the output that is a table of objects, or null.
  [[nodiscard]] const Output* objectTable() const;
};

}  // namespace warplens::model
