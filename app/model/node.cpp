#include "app/model/node.hpp"

#include "app/io/basics/file_types.hpp"
#include "app/io/basics/names.hpp"

namespace warplens::model {

const Port* Node::otherTable() const {
  const Input* chosen = isData() ? nullptr : descriptor().otherTableInput();
  return chosen != nullptr ? &inputs.at(chosen->id) : nullptr;
}

bool Node::isIncomplete() const {
  return std::ranges::any_of(descriptor().fields,
                             [this](const Field& field) { return field.isLacking(parameters); });
}

std::string Node::stem() const {
  // "scan.nii.gz (2)" is the second source of that name.
  const std::string bare =
      path.empty() || !name.starts_with(path.filename().native()) ? name : path.filename().native();
  if (io::fileTypeOf(bare) == nullptr) return name;
  const std::size_t last = bare.rfind('.');
  const std::size_t end = io::hasExtension(bare, ".gz") ? bare.rfind('.', last - 1) : last;
  return end == 0 ? name : name.substr(0, end);
}

std::vector<std::filesystem::path> Node::namedFiles() const {
  std::vector<std::filesystem::path> files;
  for (const Field& field : descriptor().fields) {
    if (field.kind == FieldKind::file && parameters.value(field.id, Json()).is_string())
      files.emplace_back(toString(parameters[field.id]));
  }
  return files;
}

}  // namespace warplens::model
