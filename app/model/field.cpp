#include "app/model/field.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "app/io/basics/records.hpp"
#include "app/io/basics/values.hpp"
#include "app/model/positions.hpp"
#include "app/model/strokes.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"

namespace warplens::model {
namespace {

std::string describeBounds(const Field& field) {
  if (std::isinf(field.min)) return "";
  if (std::isinf(field.max)) return std::format(" of at least {}", formatNumber(field.min));
  return std::format(" from {} to {}", formatNumber(field.min), formatNumber(field.max));
}

std::string describeOne(const Field& field) {
  switch (field.kind) {
    case FieldKind::flag: return "true or false";
    case FieldKind::integer: return "a whole number" + describeBounds(field);
    case FieldKind::number:
      return field.acceptsTimes ? "a number, or a date such as 2025-12-31"
                                : "a number" + describeBounds(field);
    case FieldKind::expression:
    case FieldKind::bits:
    case FieldKind::file:
    case FieldKind::key:
    case FieldKind::measure:
    case FieldKind::text: return "text";
    case FieldKind::column: return "the name of a column";
    case FieldKind::strokes: return "a list of strokes in JSON";
    case FieldKind::choice: break;
  }
  return "one of " + listChoices(field, " | ");
}

UsageError misfit(const Field& field, const std::string& value) {
  const std::string list = field.count > 1 ? std::format("{} values, each ", field.count) : "";
  return {field.id, std::format("{} must be {}{}, not \"{}\"", field.id, list, describeOne(field), value)};
}

bool fits(const Field& field, const Json& value) {
  const auto inBounds = [&] {
    return std::isfinite(value.get<double>()) && value.get<double>() >= field.min &&
           value.get<double>() <= field.max;
  };
  switch (field.kind) {
    case FieldKind::flag: return value.is_boolean();
    case FieldKind::integer: return value.is_number_integer() && inBounds();
    case FieldKind::number:
      if (field.acceptsTimes && value.is_string()) return parseTimeParameter(toString(value)).has_value();
      return value.is_number() && inBounds();
    case FieldKind::choice: return std::ranges::count(field.choices, value, &Choice::value) > 0;
    case FieldKind::strokes: return areStrokes(value);
    default: break;
  }
  return value.is_string();
}

/// Text that is no value of the field's kind stays text, for the caller to refuse.
Json parseOne(const Field& field, std::string_view text) {
  if (field.kind == FieldKind::choice) {
    const auto found =
        std::ranges::find(field.choices, text, [](const Choice& choice) { return toString(choice.value); });
    if (found != field.choices.end()) return found->value;
  }
  if (field.kind == FieldKind::strokes) return Json::parse(text, nullptr, false);
  const bool numeric = field.kind == FieldKind::integer || field.kind == FieldKind::number;
  // In "1,500" the comma could be either kind of mark.
  if (!numeric || text.find(',') != std::string_view::npos) return text;

  if (field.kind == FieldKind::integer) {
    if (const auto exact = io::parseNumber<std::uint64_t>(text, '.')) return *exact;
  }
  // The end of a range may be an id, with more digits than a double has.
  if (const auto id = io::parseNumber<Index>(text, '.');
      id && field.acceptsTimes && std::abs(static_cast<double>(*id)) >= 0x1p53)
    return *id;
  const auto number = io::parseNumber<double>(text, '.');
  if (!number) return text;
  const bool whole =
      field.kind == FieldKind::integer && *number == std::trunc(*number) && std::abs(*number) < 0x1p53;
  return whole ? Json(static_cast<Index>(*number)) : Json(*number);
}

}  // namespace

bool Field::isLacking(const Json& values) const {
  return required && values.value(id, Json()).is_null() && values.value(orElse, Json()).is_null();
}

bool Field::accepts(const Json& value) const {
  if (count == 1) return fits(*this, value);
  return value.is_array() && (count == anyCount || std::ssize(value) == count) &&
         std::ranges::all_of(value, [this](const Json& one) { return fits(*this, one); });
}

Json validate(std::span<const Field> fields, const Json& values) {
  for (const auto& [id, value] : values.items()) {
    if (std::ranges::count(fields, id, &Field::id) == 0) throw UsageError(id, "there is no parameter " + id);
  }
  Json complete = Json::object();
  for (const Field& field : fields) {
    const Json& value =
        values.contains(field.id) && !values[field.id].is_null() ? values[field.id] : field.defaultValue;
    if (field.isLacking(values)) {
      throw UsageError(field.id, field.id + " needs a value" +
                                     (field.orElse.empty() ? "" : ", unless " + field.orElse + " has one"));
    }
    if (!value.is_null() && !field.accepts(value)) throw misfit(field, toString(value));
    complete[field.id] = value;
  }
  return complete;
}

Json withDefaults(std::span<const Field> fields, Json values) {
  for (const Field& field : fields) {
    if (Json& value = values[field.id]; value.is_null()) value = field.defaultValue;
  }
  return values;
}

const Field* findField(std::span<const Field> fields, std::string_view id) {
  const auto found = std::ranges::find(fields, id, &Field::id);
  return found != fields.end() ? &*found : nullptr;
}

Json parseField(const Field& field, std::string_view text) {
  Json value = Json::array();
  if (field.count == 1) {
    value = parseOne(field, text);
  } else if (const auto record = io::RecordReader(text, ',').next()) {
    for (const std::string& part : record->fields) value.push_back(parseOne(field, part));
    if (field.oneForAll && value.size() == 1) value = Json(field.count, value.front());
  }
  if (!field.accepts(value)) throw misfit(field, std::string(text));
  return value;
}

std::string toString(const Json& value) {
  return value.is_string() ? value.get<std::string>()
                           : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string optionName(const std::string& id) {
  return (id.size() == 1 ? "-" : "--") + id;
}

std::string listChoices(const Field& field, std::string_view separator) {
  return joinWith(separator, field.choices, [](const Choice& choice) { return toString(choice.value); });
}

std::string placeholder(const Field& field) {
  std::string one = listChoices(field, "|");
  if (field.kind == FieldKind::integer) one = "N";
  if (field.kind == FieldKind::number) one = "X";
  if (field.kind == FieldKind::text) one = field.id == "remote" ? "HOST" : "TEXT";
  if (field.id == "launcher") one = "COMMAND";
  if (field.kind == FieldKind::column) one = "NAME";
  if (field.kind == FieldKind::expression) one = "EXPRESSION";
  if (field.kind == FieldKind::bits) one = "BITS";
  if (field.kind == FieldKind::strokes) one = "JSON";
  if (field.kind == FieldKind::file) one = "PATH";
  if (field.kind == FieldKind::key) one = field.isList ? "KEYS" : "KEY";
  if (field.kind == FieldKind::measure) one = field.isList ? "MEASURES" : "MEASURE";

  std::string all = one;
  for (int i = 1; i < field.count; ++i) all += "," + one;
  return field.count == Field::anyCount ? one + ",..." : all;
}

Field seedField() {
  return {.id = "seed",
          .label = "Random seed",
          .help = "The same input, seed and back end give the same result",
          .kind = FieldKind::integer,
          .defaultValue = 0,
          .min = 0};
}

Field spacingField() {
  return {.id = "spacing",
          .label = "Voxel size",
          .help = "A volume's voxel size along x, y and z, or one for all three",
          .kind = FieldKind::number,
          .count = 3,
          .oneForAll = true,
          .min = 1e-30,
          .max = 1e30};
}

Field unitField() {
  return {.id = "unit",
          .label = "Unit",
          .help = "The unit of the voxel size, such as mm",
          .kind = FieldKind::text};
}

}  // namespace warplens::model
