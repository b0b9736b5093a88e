#include <QCommandLineParser>
#include <iostream>

#include "app/gui/application.hpp"
#include "app/gui/jobs/saved_settings.hpp"
#include "app/gui/jobs/waiting.hpp"
#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/samples.hpp"
#include "app/gui/shell/settings.hpp"
#include "app/gui/support/pictures.hpp"
#include "app/io/basics/fatal_signals.hpp"
#include "app/model/catalogue.hpp"
#include "app/model/project/command.hpp"
#include "app/model/source_fields.hpp"
#include "base/error.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using model::Field;
using model::FieldKind;

std::vector<Field> optionFields() {
  Field analysis{.id = "analysis", .help = "Start this analysis on each file", .kind = FieldKind::choice};
  for (const model::Descriptor& one : model::catalogue().analyses) {
    if (one.isInWindow()) analysis.choices.push_back({one.id});
  }
  Field sample{.id = "sample", .help = "Open a generated sample", .kind = FieldKind::choice};
  for (const Sample& one : samples()) sample.choices.push_back({one.kind});
  const auto ofGenerator = [](std::string_view id) {
    return *std::ranges::find(model::generatorFields(), id, &Field::id);
  };

  std::vector<Field> fields{{.id = "screenshot",
                             .help = "Save a screenshot of the window once every view is drawn, and exit",
                             .kind = FieldKind::file},
                            analysis,
                            sample,
                            ofGenerator("rows"),
                            ofGenerator("shape"),
                            {.id = "size",
                             .help = "The window's width and height",
                             .kind = FieldKind::integer,
                             .count = 2,
                             .min = 1,
                             .max = 16'384},
                            {.id = "theme",
                             .help = "The theme for this run",
                             .kind = FieldKind::choice,
                             .choices = {{"light"}, {"dark"}}}};
  std::ranges::copy(model::backendFields(), std::back_inserter(fields));
  std::ranges::copy(model::remoteFields(), std::back_inserter(fields));
  return fields;
}

void needNoDisplayForHelp(const std::vector<std::string_view>& arguments) {
  for (const std::string_view option : {"-h", "--help", "-v", "--version"}) {
    if (std::ranges::count(arguments, option) > 0) qputenv("QT_QPA_PLATFORM", "offscreen");
  }
}

QCommandLineOption optionFor(const Field& field) {
  std::string help = field.help;
  std::string value = model::placeholder(field);
  if (field.choices.size() > 3) {  // Qt would widen the column of names for them, and still cut a word.
    value = "NAME";
    help += ": " + model::listChoices(field, ", ");
  }
  return {QString::fromStdString(field.id), QString::fromStdString(help), QString::fromStdString(value)};
}

/// Exits after --help or --version.
Json parseOptions(QCommandLineParser& parser) {
  const std::vector<Field> fields = optionFields();
  parser.setApplicationDescription("Explore tables and 3D scans on the GPU");
  parser.addPositionalArgument("FILE", "Tables and volumes to open, or a project", "[FILE...]");
  parser.addHelpOption();
  parser.addVersionOption();
  for (const Field& field : fields) parser.addOption(optionFor(field));
  if (!parser.parse(QApplication::arguments())) throw UsageError("", parser.errorText().toStdString());
  parser.process(QApplication::arguments());

  const std::string host = parser.value("remote").toStdString();
  Json values = savedBackendSettings(host);
  // Shards that are meant for a cluster's nodes must not start on its login node.
  if (parser.isSet("launcher") || savedLauncher(host).isEmpty()) values["shards"] = savedShards(host);
  if (parser.isSet("gpu")) values.erase("backend");
  for (const Field& field : fields) {
    const QString id = QString::fromStdString(field.id);
    if (parser.isSet(id)) values[field.id] = model::parseField(field, parser.value(id).toStdString());
  }
  return model::validate(fields, values);
}

void takeScreenshot(MainWindow& window, Workspace& workspace, const std::string& path) {
  QStringList failures;
  const QObject listener;
  QObject::connect(&workspace.loader(), &Loader::openFailed, &listener,
                   [&](const model::Node& /*source*/, const Failure& failure) {
                     failures << QString::fromStdString(failure.message);
                   });
  QObject::connect(&workspace.loader(), &Loader::failedToLoad, &listener,
                   [&](NodeId /*id*/, const QString& reason) { failures << reason; });
  QObject::connect(&workspace.jobs().engine(), &EngineLink::ended, &listener,
                   [&](const QString& message) { failures << message; });
  QObject::connect(&workspace, &Workspace::failed, &listener, [&](const Failure& failure) {
    if (workspace.jobs().engine().remote().isElsewhere()) failures << QString::fromStdString(failure.message);
  });
  // No one is there to answer.
  EngineLink& engine = workspace.jobs().engine();
  QObject::disconnect(&engine.prompter(), nullptr, &window, nullptr);
  QObject::connect(&engine.prompter(), &Prompter::asked, &listener,
                   [&](const std::shared_ptr<Prompt>& prompt) {
                     failures << "a screenshot cannot wait for an answer to this: " +
                                     QString::fromStdString(prompt->question.text);
                   });
  // The 3D view rests before its fine picture.
  waitUntilQuiet(workspace.jobs(), std::chrono::milliseconds(100));
  if (const LinkState& link = engine.link(); link.phase == LinkState::Phase::offline && failures.isEmpty()) {
    failures << QString::fromStdString(!link.text.empty() ? link.text
                                                          : "the project is not connected to unasked; add" +
                                                                model::remoteOptions(engine.remote()));
  }
  writePicture(window.picture(), path);
  if (!failures.isEmpty()) throw Error(failures.join('\n').toStdString());
}

/// A back end that was asked for by name is to fail now, and not at the first file.
void requireBackend(Jobs& jobs) {
  Channel channel(jobs);
  std::optional<Failure> failure;
  QObject::connect(&channel, &Channel::failed, [&](const Failure& why) { failure = why; });
  channel.ask({}, model::StatusQuery{}, [](const model::EngineStatus& /*status*/) {});
  waitUntilQuiet(jobs, std::chrono::milliseconds(1));
  if (failure) throw Error(failure->message);
}

int run() {
  QCommandLineParser parser;
  const Json options = parseOptions(parser);
  io::handleFatalSignals([](const char* message) {
    for (const char* part : {"warplens: ", message, "\n"}) io::writeToStandardError(part);
  });
  if (const auto theme = model::optionalAt<std::string>(options, "theme")) {
    widgets::Themes::instance().choose(theme == "dark" ? Qt::ColorScheme::Dark : Qt::ColorScheme::Light);
  }

  const auto backend = model::BackendSettings::from(options);
  const auto remote = model::Remote::from(options);
  Workspace workspace(backend, remote);
  if (backend.backend == "cuda" && !remote.isElsewhere()) requireBackend(workspace.jobs());
  MainWindow window(workspace);
  if (const Json& size = options["size"]; !size.is_null()) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(size[0], size[1]);
  }
  window.show();
  // A screenshot has no one to read the banner.
  for (const QString& path : parser.positionalArguments()) {
    if (!options["screenshot"].is_null() && remote.host.empty() && model::isProjectFile(path.toStdString()))
      model::readProject(path.toStdString());
  }
  const auto analysis = model::optionalAt<std::string>(options, "analysis");
  for (const QString& path : parser.positionalArguments()) {
    window.opener().open(path, analysis ? std::optional(FirstStep{*analysis}) : std::nullopt);
  }
  for (const Sample& sample : samples()) {
    if (options["sample"] == sample.kind)
      sample.open(workspace, {options["rows"], options["shape"].get<Shape>()});
  }

  if (options["screenshot"].is_null()) {
    window.keeper().offerRecovery();
    return QApplication::exec();
  }
  takeScreenshot(window, workspace, options["screenshot"]);
  return 0;
}

}  // namespace
}  // namespace warplens::gui

int main(int argc, char** argv) {
  try {
    warplens::gui::needNoDisplayForHelp({argv + 1, argv + argc});
    const auto application = warplens::gui::createApplication(argc, argv);
    return warplens::gui::run();
  } catch (const std::exception& error) {
    std::cerr << "warplens: " << error.what() << '\n';
    return dynamic_cast<const warplens::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
