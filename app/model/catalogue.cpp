#include "app/model/catalogue.hpp"

#include <format>

#include "base/error.hpp"

namespace warplens::model {
namespace {

Catalogue& installedCatalogue() {
  static Catalogue installed;
  return installed;
}

}  // namespace

void installCatalogue(Catalogue catalogue) {
  installedCatalogue() = std::move(catalogue);
}

const Catalogue& catalogue() {
  return installedCatalogue();
}

const Descriptor& findAnalysis(std::string_view id) {
  static const Descriptor read{.id = readAnalysis, .title = "Opening"};
  static const Descriptor open{
      .id = openAnalysis,
      .title = "Opening",
      .inputs = {{.accepts = {PortKind::table, PortKind::volume, PortKind::mask, PortKind::labels}}}};
  if (id == read.id) return read;
  if (id == open.id) return open;
  const auto found = std::ranges::find(catalogue().analyses, id, &Descriptor::id);
  if (found == catalogue().analyses.end()) throw Error(std::format("there is no analysis \"{}\"", id));
  return *found;
}

const Descriptor& analysisWithView(ViewKind view, DataKind input) {
  for (const Descriptor& analysis : catalogue().analyses) {
    if (analysis.takes(input) && analysis.findView(view, input) != nullptr) return analysis;
  }
  throw Error("no analysis has that kind of view");
}

std::vector<Field> fieldsWithFeeders(const Descriptor& analysis) {
  std::vector<Field> fields;
  for (const Input& input : analysis.inputs) {
    if (!input.madeBy.empty())
      std::ranges::move(fieldsWithFeeders(findAnalysis(input.madeBy)), std::back_inserter(fields));
  }
  std::ranges::copy(analysis.fields, std::back_inserter(fields));
  return fields;
}

}  // namespace warplens::model
