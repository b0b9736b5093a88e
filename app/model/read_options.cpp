#include <format>

#include "app/model/source_fields.hpp"
#include "base/error.hpp"

namespace warplens::model {
namespace {

std::optional<char> delimiterOf(const Json& options) {
  const auto text = optionalAt<std::string>(options, "delimiter");
  if (!text) return std::nullopt;
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space" || text == "whitespace") return ' ';
  if (text->size() != 1 || text->find_first_of("\"\r\n") == 0) {
    throw UsageError("delimiter", R"(the delimiter must be one character, "tab" or "whitespace")");
  }
  return text->front();
}

std::optional<io::DateOrder> dateOrderOf(const Json& options) {
  const Json& order = options["date-order"];
  if (order == "dmy") return io::DateOrder::dayFirst;
  if (order == "mdy") return io::DateOrder::monthFirst;
  if (order == "ymd") return io::DateOrder::yearFirst;
  return std::nullopt;
}

io::Quoting quotingOf(const Json& options) {
  if (options["quotes"].is_null()) return io::Quoting::judged;
  return options["quotes"] == "text" ? io::Quoting::marksText : io::Quoting::ignored;
}

std::map<std::string, std::string> typesOf(const Json& options) {
  std::map<std::string, std::string> types;
  for (const std::string entry : options["types"]) {
    const std::size_t sign = entry.rfind('=');
    const std::string type = entry.substr(sign + 1);
    if (sign == std::string::npos || std::ranges::count(io::columnTypeNames, type) == 0) {
      throw UsageError("types",
                       std::format("\"{}\" is not a column's name, = and a type such as text, int32, "
                                   "float64, bool, date or timestamp",
                                   entry));
    }
    types[entry.substr(0, sign)] = type;
  }
  return types;
}

}  // namespace

io::ReadOptions toReadOptions(const Json& options) {
  using Texts = std::vector<std::string>;
  const auto text = [&](const char* id) { return optionalAt<std::string>(options, id); };
  const auto index = [&](const char* id) { return optionalAt<Index>(options, id); };
  const auto range = [&](const char* id) { return optionalAt<std::array<Index, 2>>(options, id); };
  const auto decimal = text("decimal");
  const auto header = text("header");

  return {.delimiter = delimiterOf(options),
          .decimal = decimal ? std::optional(decimal->front()) : std::nullopt,
          .dateOrder = dateOrderOf(options),
          .header = header ? std::optional(header == "yes") : std::nullopt,
          .skipRows = index("skip-rows"),
          .skipFooter = index("skip-footer"),
          .encoding = text("encoding"),
          .missing = optionalAt<Texts>(options, "missing"),
          .skipRagged = options["skip-ragged"],
          .straysMissing = options["strays-missing"],
          .quoting = quotingOf(options),
          .columns = optionalAt<Texts>(options, "read-columns").value_or(Texts()),
          .types = typesOf(options),
          .transpose = options["transpose"],
          .showsUtc = options["utc"],
          .sheet = text("sheet"),
          .dataset = text("dataset"),
          .series = text("series"),
          .level = text("level"),
          .raw = {optionalAt<Shape>(options, "raw-shape"), io::scalarTypeNamed(text("raw-type").value_or("")),
                  options["raw-endian"] == "big", index("raw-offset")},
          .channel = index("channel"),
          .frame = index("frame"),
          .ranges = {range("read-x"), range("read-y"), range("read-z")},
          .stride = optionalAt<Shape>(options, "stride").value_or(Shape{1, 1, 1}),
          .spacing = optionalAt<Vector3>(options, "spacing"),
          .unit = text("unit")};
}

bool readsOnlyAPart(const Json& options) {
  return std::ranges::any_of(std::array{"stride", "read-x", "read-y", "read-z"},
                             [&](const char* id) { return !options.value(id, Json()).is_null(); });
}

Json spreadsheetCellOptions() {
  return {{"delimiter", "tab"}};
}

}  // namespace warplens::model
