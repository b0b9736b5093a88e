#include "app/project/saved/command.hpp"

#include <format>

#include "app/project/catalogue.hpp"
#include "app/project/run_step.hpp"
#include "app/project/saved/replay.hpp"
#include "app/project/sources.hpp"
#include "app/project/step_inputs.hpp"
#include "base/words.hpp"

namespace warplens::project {
namespace {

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

/// The reverse of `parseField`.
std::string typed(const Json& value) {
  if (!value.is_array()) return spell(value);
  return joinWith(",", value, [](const Json& one) {
    const std::string text = spell(one);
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

  /// Those that differ from their fallbacks.
  void addOptions(std::span<const Field> fields, const Json& values, DataKind kind) {
    for (const Field& field : fields) {
      const Json value = values.value(field.id, Json());
      if (value.is_null() || value == field.fallback || (field.needsTable() && kind != DataKind::table))
        continue;
      if (field.kind != FieldKind::flag) addOption(field.id, typed(value));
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

bool readsOtherSteps(const Document& document, const Step& step, const Table& table) {
  return std::ranges::any_of(columnsNamedBy(step),
                             [&](const std::string& name) { return table.find(name) == nullptr; }) ||
         (readsAllColumns(step) && std::ranges::any_of(document.stepsOf(step.source), [&](StepId other) {
            return addsColumns(document.at(other));
          }));
}

/// The command line takes a voxel size as that of the file, which a part or a stride then changes.
bool resizesAPart(const Source& source, const Step& preparation) {
  const auto has = [](const Json& values, const char* id) { return !values.value(id, Json()).is_null(); };
  return has(preparation.parameters, "spacing") &&
         std::ranges::any_of(std::array{"stride", "read-x", "read-y", "read-z"},
                             [&](const char* id) { return has(source.options, id); });
}

}  // namespace

std::optional<std::string> directCommand(const Document& document, StepId id, const Dataset& data) {
  const Step& step = document.at(id);
  const Source& source = document.at(step.source);
  const std::optional<StepId> preparation = document.preparationFor(id);
  const auto* table = std::get_if<Table>(&data);
  if (!source.isFile() || (table != nullptr ? readsOtherSteps(document, step, *table)
                                            : resizesAPart(source, document.at(preparation.value_or(id)))))
    return std::nullopt;

  const Analysis& analysis = findAnalysis(step.analysis);
  CommandWords words;
  words.add(analysis.id);
  words.add(source.path);
  words.addOptions(fileFields(), source.options, DataKind::table);
  if (preparation)
    words.addOptions(findAnalysis("prepare").fields, document.at(*preparation).parameters, kindOf(data));
  words.addOptions(analysis.fields, step.parameters, kindOf(data));
  if (!step.where.empty()) words.addOption("where", step.where);
  words.addOption("output",
                  std::format("{}-{}{}", asFileName(source.stem()), analysis.id,
                              analysis.outputFor(kindOf(data)) == DataKind::table ? ".csv" : ".nrrd"));
  return words.line();
}

std::string replayCommand(const std::filesystem::path& project, StepId id) {
  return std::format("warplens-cli run {} --step {} --output-dir results", shellWord(project),
                     static_cast<int>(id));
}

}  // namespace warplens::project
