#include "app/cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>

#include "app/analyses/registry.hpp"
#include "app/cli/reference.hpp"
#include "app/model/catalogue.hpp"
#include "app/model/source_fields.hpp"
#include "base/error.hpp"

namespace warplens::cli {
namespace {

using model::Field;
using model::FieldKind;
using model::Json;
using model::optionName;

/// An option, or with a name in capitals a positional argument, that stores the field in `values`.
CLI::Option* addField(CLI::App& command, const Field& field, Json& values, std::string name = {}) {
  if (name.empty()) name = optionName(field.id) + (field.alias.empty() ? "" : "," + optionName(field.alias));
  if (field.kind == FieldKind::expression && field.id.size() == 1) name += ",--" + field.id;
  if (field.kind == FieldKind::flag) {
    return command.add_flag_callback(name, [&values, id = field.id] { values[id] = true; }, field.help);
  }
  const auto store = [&values, field](const std::string& text) {
    try {
      values[field.id] = model::parseField(field, text);
    } catch (const ParameterError& error) {
      throw CLI::ValidationError(error.what());
    }
  };
  CLI::Option* option = command.add_option_function<std::string>(name, store, field.help);
  if (!field.defaultValue.is_null()) option->default_str(model::toString(field.defaultValue));
  return option->type_name(model::placeholder(field))->required(field.required && field.orElse.empty());
}

void addJsonFlag(CLI::App& command, Request& request) {
  command.add_flag("--json", request.json, "Print one JSON object, not a readable summary")->group("Running");
}

void addRemoteOptions(CLI::App& command, Request& request, Json& general) {
  const std::string group = "On a server or in shards";
  for (const Field& field : model::remoteFields()) addField(command, field, general)->group(group);
  command
      .add_flag("--copy-engine", request.copiesEngine,
                "Copy the engine to the server if it has none of this build")
      ->group(group);
}

void addRunningOptions(CLI::App& command, Request& request, Json& general) {
  for (const Field& field : model::backendFields()) addField(command, field, general)->group("Running");
  addRemoteOptions(command, request, general);
  addJsonFlag(command, request);
}

CLI::Option* addOutputOptions(CLI::App& command, Request& request, Json& general) {
  const std::string group = "Running";
  addRunningOptions(command, request, general);
  command
      .add_flag("--keep-formulas", request.keepFormulas,
                "In CSV, put no apostrophe before text that a spreadsheet would run as a formula")
      ->group(group);
  const auto store = [&request](const std::string& path) { request.output = path; };
  return command
      .add_option_function<std::string>("-o,--output", store,
                                        "Write the full result; the extension picks the format")
      ->type_name("PATH")
      ->group(group);
}

bool isReadOption(const Field& field) {
  return std::ranges::count(model::fileFields(), field.id, &Field::id) > 0;
}

void addPreparations(CLI::App& command, Request& request) {
  for (const model::Descriptor& preparation : model::catalogue().analyses) {
    if (!preparation.replacesInput || !preparation.takes(DataKind::volume)) continue;
    for (const Field& field : preparation.fields) {
      if (!isReadOption(field))
        addField(command, field, request.preparations[preparation.id])->group("Preparing a volume");
    }
  }
  command
      .add_flag("--keep-crop", request.keepCrop,
                "Write a mask or labels in the shape of the crop, and not in that of the whole file")
      ->group("Preparing a volume");
}

void addVoxelFiles(CLI::App& command, const model::Descriptor& analysis, Request& request) {
  for (const model::Input& input : analysis.inputs) {
    if (input.id == model::dataInput || input.isOtherTable()) continue;
    if (!input.madeBy.empty()) {
      addVoxelFiles(command, model::findAnalysis(input.madeBy), request);
    } else if (command.get_option_no_throw(optionName(input.id)) == nullptr) {
      const auto store = [&request, id = input.id](const std::string& path) {
        request.voxelFiles[id] = path;
      };
      command.add_option_function<std::string>(optionName(input.id), store, input.help)
          ->type_name("FILE")
          ->required(!input.isOptional());
    }
  }
}

void addAnalysis(CLI::App& app, const model::Descriptor& analysis, Request& request, Json& general) {
  CLI::App& command = *app.add_subcommand(analysis.id, analysis.help);
  command.callback([&] { request.analysis = analysis.id; });
  command
      .add_option("FILE", request.source.name,
                  "A table or a volume: a file, a folder of slices or parts, or a Zarr")
      ->type_name("")
      ->required();
  const std::vector<Field> fields = model::fieldsWithFeeders(analysis);
  for (const Field& field : fields) {
    if (isReadOption(field)) continue;
    addField(command, field, request.parameters);
  }
  if (const model::Input* chosen = analysis.otherTableInput()) {
    CLI::Option* option = command.add_option(optionName(chosen->id), request.otherFiles, chosen->help)
                              ->type_name("FILE")
                              ->required();
    if (!chosen->isRepeatable) option->expected(1)->allow_extra_args(false);
  }
  addVoxelFiles(command, analysis, request);
  // So that a script can pass it to any command.
  if (model::findField(fields, model::seedField().id) == nullptr) {
    addField(command, model::seedField(), general)->group("");
  }
  if (analysis.takes(DataKind::table)) {
    const auto hasText = [](const std::string& text) { return text.empty() ? "the condition is empty" : ""; };
    command
        .add_option("--where", request.where, "Use only the rows that meet this condition, such as 'x > 0'")
        ->type_name("EXPRESSION")
        ->check(hasText);
  }
  addOutputOptions(command, request, general);
  command.add_flag("--overwrite-input", request.overwriteInput, "Let an output replace a file that is read")
      ->group("Running");
  for (const model::Output& extra : analysis.outputs) {
    if (extra.id.empty()) continue;
    const auto store = [&request, id = extra.id](const std::string& path) { request.extras[id] = path; };
    const std::string alias = extra.alias.empty() ? "" : "," + optionName(extra.alias);
    command.add_option_function<std::string>("--output-" + extra.id + alias, store, extra.help)
        ->type_name("PATH");
  }
  if (analysis.takes(DataKind::volume) && !analysis.replacesInput) addPreparations(command, request);
  for (const Field& field : model::fileFields())
    addField(command, field, request.source.parameters)->group("Reading");
}

void addGenerate(CLI::App& app, Request& request, Json& general) {
  CLI::App& command =
      *app.add_subcommand("generate", "Make seeded sample data, and describe it as info does");
  command.callback([&] { request.analysis = analyses::describingAnalysis().id; });
  for (const Field& field : model::generatorFields()) {
    addField(command, field, request.source.parameters, field.required ? "KIND" : "");
  }
  addOutputOptions(command, request, general)->required();
}

void addRun(CLI::App& app, Request& request, Json& general) {
  CLI::App& command =
      *app.add_subcommand("run", "Repeat a project's analyses, on its own files or on others");
  command.callback([&] { request.command = Request::Command::replay; });
  engine::ReplayOptions& options = request.replay;
  command.add_option("PROJECT", request.projectFile, "A .warplens file saved in the window")
      ->type_name("")
      ->required();
  command
      .add_option("--input", options.inputs,
                  "Files or folders, each of which takes the place of the project's own")
      ->type_name("FILE");
  command
      .add_option("--source", options.source, "Which of the project's sources is meant, if it has several")
      ->type_name("NAME");
  command
      .add_option_function<std::uint32_t>(
          "--step", [&options](std::uint32_t id) { options.step = model::NodeId{id}; },
          "Write only the results of the step with this id")
      ->type_name("N");
  command
      .add_option("--thresholds", request.thresholds,
                  "As they were saved; fixed at those of the project's own file; or suggested for each input")
      ->check(CLI::IsMember({"saved", "fixed", "suggested"}).description(""))
      ->type_name("saved|fixed|suggested")
      ->capture_default_str();
  command.add_flag("--pool-rows", request.poolsRows,
                   "Pool the rows of the inputs' other tables too, beside those of objects and groups");
  command.add_option("--output-dir", options.folder, "Where the results and summary.csv go; made if need be")
      ->type_name("DIR")
      ->required();
  addRunningOptions(command, request, general);
}

void addDevices(CLI::App& app, Request& request, Json& general) {
  CLI::App& command =
      *app.add_subcommand("devices", "Name the driver and the GPUs, or say why none can be used");
  command.callback([&] { request.command = Request::Command::listDevices; });
  addRemoteOptions(command, request, general);
  addJsonFlag(command, request);
}

/// The build asks for the man page, and the scripts of packaging/completion for the rest.
bool printReference(const CLI::App& app, std::span<const char* const> words) {
  if (words.size() == 1 && words.front() == std::string_view("--man-page")) {
    printManPage(std::cout, app);
  } else if (words.size() > 1 && words.front() == std::string_view("--complete")) {
    printCompletions(std::cout, app, words.subspan(1));
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::variant<Request, ExitStatus> parseArguments(std::span<const std::string> arguments) {
  std::vector<const char*> words{"warplens-cli"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  Request request;
  Json general = Json::object();
  CLI::App app("Exact analyses of tables and volumes, on the GPU or the CPU", "warplens-cli");
  app.set_version_flag("--version", "WarpLens " WARPLENS_VERSION);
  app.require_subcommand(0, 1);
  for (const model::Descriptor& analysis : model::catalogue().analyses)
    addAnalysis(app, analysis, request, general);
  addGenerate(app, request, general);
  addRun(app, request, general);
  addDevices(app, request, general);
  if (printReference(app, std::span(words).subspan(1))) return ExitStatus::done;

  try {
    app.parse(static_cast<int>(words.size()), words.data());
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A command");
    const bool takesFile = request.command == Request::Command::analyse && !app.got_subcommand("generate");
    if (takesFile && request.source.name.empty()) throw CLI::RequiredError("FILE");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::done : ExitStatus::badUsage;
  }
  request.source.path = request.source.name;
  request.backend = model::BackendSettings::from(general);
  request.remote = model::Remote::from(general);
  return request;
}

}  // namespace warplens::cli
