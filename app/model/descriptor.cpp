#include "app/model/descriptor.hpp"

#include <algorithm>

namespace warplens::model {

std::string_view nameOf(PortKind kind) {
  constexpr std::array names{"table", "set of columns", "volume", "mask", "volume of labels", "surface"};
  return names.at(static_cast<std::size_t>(kind));
}

DataKind fileKindOf(PortKind kind) {
  if (kind == PortKind::table || kind == PortKind::columns) return DataKind::table;
  return kind == PortKind::surface ? DataKind::surface : DataKind::volume;
}

bool Descriptor::takes(DataKind kind) const {
  const PortKind port = kind == DataKind::table ? PortKind::table : PortKind::volume;
  return !inputs.empty() && inputs.front().takes(port);
}

const Input* Descriptor::otherTableInput() const {
  const auto found = std::ranges::find_if(inputs, &Input::isOtherTable);
  return found != inputs.end() ? &*found : nullptr;
}

const Input* Descriptor::findInput(std::string_view input) const {
  const auto found = std::ranges::find(inputs, input, &Input::id);
  return found != inputs.end() ? &*found : nullptr;
}

bool Descriptor::addsColumns() const {
  return std::ranges::count(outputs, PortKind::columns, &Output::kind) > 0;
}

const Output* Descriptor::findOutput(std::string_view output, DataKind input) const {
  const auto found =
      std::ranges::find_if(outputs, [&](const Output& one) { return one.id == output && one.isFor(input); });
  return found != outputs.end() ? &*found : nullptr;
}

const View* Descriptor::findView(ViewKind kind, DataKind input) const {
  const auto found = std::ranges::find_if(
      views, [&](const View& view) { return view.kind == kind && view.onlyFor.value_or(input) == input; });
  return found != views.end() ? &*found : nullptr;
}

const Output* Descriptor::objectTable() const {
  const auto found = std::ranges::find_if(outputs, [](const Output& one) { return !one.describes.empty(); });
  return found != outputs.end() ? &*found : nullptr;
}

}  // namespace warplens::model
