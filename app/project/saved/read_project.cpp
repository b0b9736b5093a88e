#include <format>
#include <fstream>

#include "app/io/errors.hpp"
#include "app/io/files.hpp"
#include "app/io/names.hpp"
#include "app/project/saved/migrate.hpp"
#include "app/project/saved/paths.hpp"
#include "app/project/saved/project.hpp"

namespace warplens::project {
namespace {

void requireSound(bool holds, std::string_view fault) {
  if (!holds) throw Error(std::format("the project is damaged: {}", fault));
}

template <class Id>
Id idAt(const Json& json, const char* key) {
  const Json& id = json.at(key);
  requireSound(id.is_number_unsigned() && id > 0 && id < (1 << 30),
               std::format("\"{}\" must be a whole number above 0", key));
  return id.get<Id>();
}

/// Only their types are checked. A form may be saved half filled in, and its step then says what is wrong.
Json typedParameters(std::vector<Field> fields, const Json& values) {
  requireSound(values.is_object(), "parameters must be an object");
  for (Field& field : fields) {
    field.required = false;
    field.min = -infinity;
    field.max = infinity;
  }
  return validate(fields, values);
}

class ProjectReader {
 public:
  explicit ProjectReader(const std::filesystem::path& path) : folder_(withRealFolder(path).parent_path()) {}

  [[nodiscard]] std::string absolute(const std::string& path) const {
    return (folder_ / path).lexically_normal();
  }

  [[nodiscard]] Document document(const Json& json) const {
    Document document;
    for (const Json& entry : json.at("sources")) {
      const Source read = source(entry);
      requireSound(!document.has(read.id), "two sources have one id");
      document.put(read);
    }
    for (const Json& entry : json.at("steps")) {
      const Step read = step(entry);
      requireSound(!document.has(read.id) && document.has(read.source),
                   "a step has another's id, or no source");
      document.put(read);
      document.limitToSelection(read.id, read.onlySelection);
    }
    for (const auto& [id, one] : document.sources()) {
      const std::optional<StepId> by = one.measuredBy;
      requireSound(!by || (document.has(*by) && document.at(*by).analysis == "components" &&
                           document.at(*by).source < id && document.objectsMeasuredBy(*by) == id),
                   "no step measures a table of objects");
    }
    return document;
  }

  static Product product(const Json& json, const Document& document) {
    Product product{.source = idAt<SourceId>(json, "source"), .part = json.value("part", "")};
    if (json.contains("step")) product.step = idAt<StepId>(json, "step");
    requireSound(
        document.has(product.source) &&
            (product.step ? document.has(*product.step) && document.at(*product.step).source == product.source
                          : product.part == Product::table || product.part == Product::selection ||
                                (product.isOfSelectedObjects() && document.at(product.source).measuredBy)),
        "a table or an export is made from something that is not there");
    return product;
  }

 private:
  [[nodiscard]] Source source(const Json& json) const {
    Source source{.id = idAt<SourceId>(json, "id"),
                  .name = json.at("name"),
                  .options = json.value("options", Json::object()),
                  .selection = json.value("selection", ""),
                  .fingerprint = json.value("fingerprint", ""),
                  .wasOpened = json.value("opened", true)};
    requireSound(source.options.is_object(), "options must be an object");
    if (json.contains("path")) source.path = absolute(json["path"]);
    if (json.contains("cells"))
      source.cells = std::make_shared<const std::string>(json["cells"].get<std::string>());
    if (json.contains("measured_by")) source.measuredBy = idAt<StepId>(json, "measured_by");
    if (json.contains("made_from")) {
      const auto earlier = std::make_shared<const Document>(document(json["made_from"]));
      source.origin = {earlier, product(json["made_from"], *earlier)};
    }
    return source;
  }

  [[nodiscard]] Step step(const Json& json) const {
    Step step{.id = idAt<StepId>(json, "id"),
              .source = idAt<SourceId>(json, "source"),
              .analysis = json.at("analysis"),
              .onlySelection = json.value("only_selection", false),
              .renamedColumns = json.value("renamed_columns", ColumnNames())};
    step.parameters =
        typedParameters(findAnalysis(step.analysis).fields, json.value("parameters", Json::object()));
    step.parameters = withConvertedPaths(step, [this](const std::string& path) { return absolute(path); });
    return step;
  }

  std::filesystem::path folder_;
};

Json parseProject(const std::filesystem::path& path) {
  const auto refuseDepth = [](int depth, Json::parse_event_t /*event*/, const Json& /*parsed*/) {
    constexpr int deepest = 300;  // A hundred tables, each made from the one before.
    requireSound(depth <= deepest, "it is nested too deeply");
    return true;
  };
  if (file_size(path) == 0) throw Error("the file is empty");
  std::ifstream file(path);
  if (!file) throw Error("it cannot be read");
  Json json = Json::parse(file, refuseDepth);
  if (!json.is_object() || json.value("format", Json()) != "warplens")
    throw Error("it is not a WarpLens project");
  const Json& version = json.at("version");
  requireSound(version.is_number_unsigned() && version > 0, "it has no valid version");
  if (version > projectVersion) {
    throw Error(
        std::format("it was saved by a newer WarpLens, in format {}, and this one reads up to format {}; "
                    "update WarpLens to open it",
                    spell(version), projectVersion));
  }
  return json;
}

Project projectAt(const std::filesystem::path& path) {
  const Json json = migrated(parseProject(path));
  const ProjectReader reader(path);
  Project project{.document = reader.document(json), .current = json.value("current", SourceId{})};
  for (const Json& source : json["sources"]) {
    if (source.contains("views")) project.views[source["id"]] = source["views"];
  }
  for (const Json& entry : json.value("exports", Json::array())) {
    const std::string extension = entry.at("extension");
    requireSound(extension.starts_with('.') && extension.find('/') == std::string::npos &&
                     io::formatOf(extension) != nullptr,
                 "an export has an unknown extension");
    project.exports.push_back(
        {ProjectReader::product(entry, project.document), extension, entry.value("keep_formulas", false)});
  }
  if (json.contains("copy_of")) project.copyOf = reader.absolute(json["copy_of"]);
  project.checksumOfOriginal = json.value("copy_of_checksum", "");
  return project;
}

}  // namespace

Project readProject(const std::filesystem::path& path) {
  return io::naming(path, [&] {
    try {
      return projectAt(path);
    } catch (const Json::exception& error) {
      const std::string_view message = error.what();
      throw Error(std::format("the project is damaged:{}", message.substr(message.find(']') + 1)));
    } catch (const ParameterError& error) {
      throw Error(std::format("the project is damaged: {}", error.what()));
    }
  });
}

}  // namespace warplens::project
