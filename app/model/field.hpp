// A parameter, declared once. The command line, the forms and the validator are all made from these.
#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/portable.hpp"

namespace warplens::model {

using Json = nlohmann::ordered_json;

/// The values of `key` and `measure` are the texts that measures.hpp describes, and that of `strokes`
/// is the list that strokes.hpp does.
enum class FieldKind : std::uint8_t {
  flag,
  integer,
  number,
  choice,
  text,
  column,
  expression,
  bits,
  file,
  key,
  measure,
  strokes
};

struct Choice {
  Json value;
  std::string label;
};

struct Field {
  static constexpr int anyCount = 0;
  static constexpr const char* anyOther = "*";

  /// The key in JSON, and the option's name.
  std::string id;
  std::string label;
  std::string help;
  FieldKind kind = FieldKind::flag;
  /// Null leaves the choice to the analysis.
  Json defaultValue;
  bool required = false;
  /// A field that may be given in place of this required one.
  std::string orElse;
  /// 1 for a single value; otherwise the value is a list of this many.
  int count = 1;
  /// One value may stand for all of them.
  bool oneForAll = false;
  double min = -infinity;
  double max = infinity;
  /// If set, a form also offers a slider from `min` to this.
  int sliderMax = 0;
  double sliderStep = 1;
  /// It is a count of rows, and a form offers a logarithmic slider for it, up to half of the table.
  bool hasRowSlider = false;
  /// For text: only suggestions.
  std::vector<Choice> choices;
  /// For an expression that is not about columns: what it may use.
  std::vector<std::string> words;
  /// For a column, a key or a text that may be left out: what a form calls that.
  std::string noneLabel;
  /// For a column: text will do too.
  bool acceptsText = false;
  /// For a number: a date or time will do too; see positions.hpp.
  bool acceptsTimes = false;
  /// In the window, a change of that other field puts this one back to its default.
  std::string clearedBy;
  /// False if the window sets it by other means.
  bool inForm = true;
  /// It holds places that were pointed at in one scan, which mean nothing in another.
  bool holdsPlaces = false;
  /// It has no bearing on a volume.
  bool tablesOnly = false;
  /// In a form, this stands above it and the fields that follow.
  std::string heading;
  /// It is a second name for the option.
  std::string alias;
  /// For a flag of a reader, this labels a button that turns it over.
  std::string remedy;
  /// Its choices are the parts of a file, so a form offers a list.
  bool isListedByFile = false;
  /// Its values are ticked among those that the step's result offers.
  bool isListedByResult = false;
  /// For a key or a measure: its text may list several.
  bool isList = false;
  /// For a key: the analysis chooses a period for a date that is given as it is.
  bool choosesPeriod = false;
  /// For columns: their order matters, so a form does not offer ticks.
  bool isOrdered = false;
  /// For a column: it is of this input, and not of the step's data.
  std::string input;
  /// It has no bearing on the slow part of a run, which the next run reuses. So a change of it lets a run
  /// finish.
  bool isQuick = false;
  /// It moves a volume's values, so in the window the thresholds that follow are suggested anew.
  bool shiftsValues = false;

  [[nodiscard]] bool needsTable() const { return tablesOnly || kind == FieldKind::column; }
  [[nodiscard]] bool isLacking(const Json& values) const;
  [[nodiscard]] bool accepts(const Json& value) const;
};

/// Every field in order, with defaults filled in, so that equal settings give equal JSON.
/// Throws UsageError for an unknown, missing, mistyped or out-of-bounds value.
Json validate(std::span<const Field> fields, const Json& values);

/// Gives the values with a default for each field that has none. Nothing is checked.
Json withDefaults(std::span<const Field> fields, Json values);

/// Gives null if there is no such field.
const Field* findField(std::span<const Field> fields, std::string_view id);

/// A value as it is typed on the command line. Lists are separated by commas, with quotes as in CSV.
Json parseField(const Field& field, std::string_view text);

/// The reverse of `parseField`, for a single value.
std::string toString(const Json& value);

/// "-k", "--bins"
std::string optionName(const std::string& id);

std::string listChoices(const Field& field, std::string_view separator);

/// The form of a value, for help: "N,N,N", "left|right".
std::string placeholder(const Field& field);

template <class T>
std::optional<T> optionalAt(const Json& values, std::string_view id) {
  const Json& value = values.at(id);
  return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

Field seedField();
Field spacingField();
Field unitField();

}  // namespace warplens::model
