#include <ranges>

#include "app/project/saved/paths.hpp"
#include "app/project/saved/project.hpp"

namespace warplens::project {
namespace {

class ProjectWriter {
 public:
  explicit ProjectWriter(const std::filesystem::path& path) : folder_(withRealFolder(path).parent_path()) {}

  [[nodiscard]] std::string relative(const std::filesystem::path& path) const {
    return withRealFolder(path).lexically_relative(folder_);
  }

  [[nodiscard]] Json write(const Document& document) const {
    Json json{{"sources", Json::array()}, {"steps", Json::array()}};
    for (const Source& source : document.sources() | std::views::values)
      json["sources"].push_back(write(source));
    for (const Step& step : document.steps() | std::views::values) json["steps"].push_back(write(step));
    return json;
  }

  static Json write(const Product& product) {
    Json json{{"source", product.source}};
    if (product.step) json["step"] = *product.step;
    if (!product.part.empty()) json["part"] = product.part;
    return json;
  }

 private:
  [[nodiscard]] Json write(const Source& source) const {
    Json json{{"id", source.id}, {"name", source.name}};
    if (source.isFile()) json["path"] = relative(source.path);
    if (source.cells) json["cells"] = *source.cells;
    if (source.measuredBy) json["measured_by"] = *source.measuredBy;
    if (source.origin) {
      json["made_from"] = write(source.origin->product);
      json["made_from"].update(write(*source.origin->document));
    }
    if (!source.options.empty()) json["options"] = source.options;
    if (!source.fingerprint.empty()) json["fingerprint"] = source.fingerprint;
    if (!source.selection.empty()) json["selection"] = source.selection;
    if (!source.wasOpened) json["opened"] = false;
    return json;
  }

  [[nodiscard]] Json write(const Step& step) const {
    Json json{
        {"id", step.id},
        {"source", step.source},
        {"analysis", step.analysis},
        {"parameters", withConvertedPaths(step, [this](const std::string& path) { return relative(path); })}};
    if (step.onlySelection) json["only_selection"] = true;
    if (!step.renamedColumns.empty()) json["renamed_columns"] = step.renamedColumns;
    return json;
  }

  std::filesystem::path folder_;
};

}  // namespace

std::string projectText(const Project& project, const std::filesystem::path& path) {
  const ProjectWriter writer(path);
  Json json{{"format", "warplens"}, {"version", projectVersion}};
  json.update(writer.write(project.document));
  for (Json& source : json["sources"]) {
    if (const auto views = project.views.find(source["id"]); views != project.views.end())
      source["views"] = views->second;
  }
  for (const Export& one : project.exports) {
    Json& entry = json["exports"].emplace_back(ProjectWriter::write(one.product));
    entry["extension"] = one.extension;
    if (one.keepFormulas) entry["keep_formulas"] = true;
  }
  if (project.document.has(project.current)) json["current"] = project.current;
  if (!project.copyOf.empty()) json["copy_of"] = writer.relative(project.copyOf);
  if (!project.checksumOfOriginal.empty()) json["copy_of_checksum"] = project.checksumOfOriginal;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace warplens::project
