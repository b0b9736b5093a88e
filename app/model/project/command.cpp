#include "app/model/project/command.hpp"

#include <format>

#include "app/model/column_names.hpp"
#include "app/model/project/file_name.hpp"
#include "app/model/source_fields.hpp"
#include "base/words.hpp"

namespace warplens::model {
namespace {

/// The reverse of `parseField`.
std::string typed(const Json& value) {
  if (!value.is_array()) return toString(value);
  return joinWith(",", value, [](const Json& one) {
    const std::string text = toString(one);
    const bool isBare = !text.empty() && text.find_first_of(",\"\r\n") == std::string::npos &&
                        text.front() != ' ' && text.back() != ' ';
    return isBare ? text : inQuotes(text);
  });
}

class CommandWords {
 public:
  void add(const std::string& word) { line_ += ' ' + shellWord(word); }

  void addOption(const std::string& id, const std::string& value) {
    // Twice the same option, such as a voxel size when reading and when preparing, has no spelling.
    isPossible_ = isPossible_ && !value.empty() && given_.insert(id).second;
    if (value.starts_with('-') && id.size() > 1) {
      add(optionName(id) + '=' + value);
      return;
    }
    add(optionName(id));
    add(value);
  }

  /// Adds an option for each value that differs from its default.
  void addOptions(std::span<const Field> fields, const Json& values, DataKind kind) {
    for (const Field& field : fields) {
      const Json value = values.value(field.id, Json());
      if (value.is_null() || value == field.defaultValue || (field.needsTable() && kind != DataKind::table))
        continue;
      if (field.kind != FieldKind::flag)
        addOption(field.id, field.kind == FieldKind::strokes ? toString(value) : typed(value));
      if (value == true) add(optionName(field.id));
    }
  }

  [[nodiscard]] std::optional<std::string> line() const {
    return isPossible_ ? std::optional(line_) : std::nullopt;
  }

 private:
  std::string line_ = "warplens-cli";
  std::set<std::string> given_;
  bool isPossible_ = true;
};

bool readsOtherSteps(const Document& document, const Node& step, const TableInfo& table) {
  std::set<std::string> names = columnsInParameters(step);
  names.merge(expression::namesIn(document.conditionOf(step.id)));
  const auto isAdded = [&](const std::string& name) {
    return table.find(name) == nullptr || table.find(name)->maker;
  };
  return std::ranges::any_of(names, isAdded) ||
         (readsUnnamedColumns(step) && std::ranges::any_of(document.columnStepsOf(step.data().node),
                                                           [&](NodeId other) { return other != step.id; }));
}

/// The command line takes a voxel size as that of the file, which a part or a stride then changes.
bool resizesAPart(const Node& file, const Node& preparation) {
  return !preparation.parameters.value(spacingField().id, Json()).is_null() &&
         readsOnlyAPart(file.parameters);
}

/// Names the files of masks and labels that a step and its feeders read. Gives false if any reads another
/// step, since a subcommand has only its feeders.
bool addVoxelFiles(const Document& document, NodeId id, CommandWords& words) {
  const Node& step = document.at(id);
  const std::vector<NodeId> feeders = document.feedersOf(id);
  return std::ranges::all_of(step.inputs, [&](const auto& entry) {
    const Node& source = document.at(entry.second.node);
    if (entry.first == dataInput) return true;
    if (std::ranges::count(feeders, source.id) > 0)
      return source.data() == step.data() && addVoxelFiles(document, source.id, words);
    const bool isPlainFile = source.isFile() && validate(fileFields(), source.parameters) ==
                                                    validate(fileFields(), Json::object());
    if (isPlainFile) words.addOption(entry.first, source.path);
    return isPlainFile && step.descriptor().findInput(entry.first)->madeBy.empty();
  });
}

}  // namespace

std::string shellWord(const std::string& text) {
  const auto isPlain = [](unsigned char letter) {
    return letter < 128 &&
           (std::isalnum(letter) != 0 ||
            std::string_view("_-.,/=+").find(static_cast<char>(letter)) != std::string_view::npos);
  };
  if (!text.empty() && std::ranges::all_of(text, isPlain)) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + '\'';
}

std::string remoteOptions(const Remote& remote) {
  return (remote.host.empty() ? "" : " --remote " + shellWord(remote.host)) +
         (remote.shards == 1 ? "" : " --shards " + std::to_string(remote.shards)) +
         (remote.launcher.empty() ? "" : " --launcher " + shellWord(remote.launcher));
}

std::optional<std::string> directCommand(const Document& document, NodeId id, const TableInfo* table) {
  const Node& step = document.at(id);
  const Node& file = document.at(document.dataOf(id));
  const Node& input = document.at(step.data().node);
  const bool isPrepared = table == nullptr && input.replacesInput() && input.data().node == file.id;
  if (!file.isFile() || (input.id != file.id && !isPrepared)) return std::nullopt;
  if (table != nullptr
          ? readsOtherSteps(document, step, *table)
          : resizesAPart(file, isPrepared ? input : step) || (isPrepared && step.replacesInput()))
    return std::nullopt;

  const DataKind kind = table != nullptr ? DataKind::table : DataKind::volume;
  CommandWords words;
  words.add(step.analysis);
  words.add(file.path);
  words.addOptions(fileFields(), file.parameters, DataKind::table);
  if (isPrepared) words.addOptions(input.descriptor().fields, input.parameters, kind);
  if (table == nullptr && !addVoxelFiles(document, id, words)) return std::nullopt;
  if (const Input* chosen = step.descriptor().otherTableInput()) {
    const Node& other = document.at(step.inputs.at(chosen->id).node);
    // The subcommand reads a file that is appended as it does the first, and any other with no options.
    const auto optionsOf = [](const Json& given) { return validate(fileFields(), given); };
    if (!other.isFile() || document.currentVersionOf(other.id) != other.id ||
        !document.columnStepsOf(other.id).empty() ||
        optionsOf(other.parameters) != optionsOf(chosen->isRepeatable ? file.parameters : Json::object()))
      return std::nullopt;
    words.addOption(chosen->id, other.path);
  }
  words.addOptions(fieldsWithFeeders(step.descriptor()), document.formValuesOf(id), kind);
  if (const std::string& where = document.conditionOf(id); !where.empty()) words.addOption("where", where);
  const DataKind written = fileKindOf(kindOfPort(document, {id}, kind).value_or(PortKind::table));
  words.addOption("output",
                  std::format("{}-{}{}", asFileName(file.stem()), step.analysis, usualExtensionOf(written)));
  return words.line();
}

std::string replayCommand(const std::filesystem::path& project, NodeId id) {
  return std::format("warplens-cli run {} --step {} --output-dir results", shellWord(project),
                     static_cast<int>(id));
}

}  // namespace warplens::model
