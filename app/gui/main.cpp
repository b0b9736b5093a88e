#include <QCommandLineParser>
#include <iostream>

#include "app/gui/application.hpp"
#include "app/gui/jobs/waiting.hpp"
#include "app/gui/reopen.hpp"
#include "app/gui/shell/main_window.hpp"
#include "app/gui/shell/pictures.hpp"
#include "app/gui/shell/samples.hpp"
#include "app/gui/shell/settings.hpp"
#include "app/project/backend_choice.hpp"
#include "app/project/catalogue.hpp"
#include "app/project/sources.hpp"
#include "base/error.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

using project::Field;
using project::FieldKind;

std::vector<Field> optionFields() {
  Field analysis{.id = "analysis", .help = "Start this analysis on each file", .kind = FieldKind::choice};
  for (const project::Analysis& one : project::catalogue()) {
    if (one.pace != project::Analysis::Pace::notInWindow) analysis.choices.push_back({one.id});
  }
  Field sample{.id = "sample", .help = "Open a generated sample", .kind = FieldKind::choice};
  for (const Sample& one : samples()) sample.choices.push_back({one.kind});
  const auto ofGenerator = [](std::string_view id) {
    return *std::ranges::find(project::generatorFields(), id, &Field::id);
  };

  std::vector<Field> fields{{.id = "screenshot",
                             .help = "Save a picture of the window once every view is drawn, and exit",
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
  std::ranges::copy(project::backendFields(), std::back_inserter(fields));
  return fields;
}

void needNoDisplayForHelp(const std::vector<std::string_view>& arguments) {
  for (const std::string_view option : {"-h", "--help", "-v", "--version"}) {
    if (std::ranges::count(arguments, option) > 0) qputenv("QT_QPA_PLATFORM", "offscreen");
  }
}

QCommandLineOption optionFor(const Field& field) {
  std::string help = field.help;
  std::string value = project::placeholder(field);
  if (field.choices.size() > 3) {  // Qt would widen the column of names for them, and still cut a word.
    value = "NAME";
    help += ": " + project::listChoices(field, ", ");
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
  QCommandLineOption closedBecause(closedBecauseOption, {}, "TEXT");
  closedBecause.setFlags(QCommandLineOption::HiddenFromHelp);
  parser.addOption(closedBecause);
  if (!parser.parse(QApplication::arguments())) throw UsageError("", parser.errorText().toStdString());
  parser.process(QApplication::arguments());

  Json values = savedBackendSettings();
  if (parser.isSet("gpu")) values.erase("backend");
  for (const Field& field : fields) {
    const QString id = QString::fromStdString(field.id);
    if (parser.isSet(id)) values[field.id] = project::parseField(field, parser.value(id).toStdString());
  }
  return project::validate(fields, values);
}

void takeScreenshot(MainWindow& window, Session& session, const std::string& path) {
  QStringList failures;
  const QObject listener;
  QObject::connect(
      &session, &Session::openFailed, &listener,
      [&](const project::Source& /*source*/, const Failure& failure) { failures << failure.message; });
  QObject::connect(&session, &Session::sourceStranded, &listener,
                   [&](SourceId /*id*/, const QString& reason) { failures << reason; });
  // The 3D view rests before its fine picture.
  waitUntilQuiet(session.jobs(), std::chrono::milliseconds(100));
  writePicture(window.picture(), path);
  if (!failures.isEmpty()) throw Error(failures.join('\n').toStdString());
}

int run() {
  QCommandLineParser parser;
  const Json options = parseOptions(parser);
  prepareForFatalSignals(options["screenshot"].is_null());
  project::configureGpu(options);
  if (options["backend"] == "cuda") Executor{Device::cuda}.finish();  // To fail now, not at the first file.
  if (const auto theme = project::optionalAt<std::string>(options, "theme")) {
    widgets::Themes::instance().choose(theme == "dark" ? Qt::ColorScheme::Dark : Qt::ColorScheme::Light);
  }

  Session session(options["backend"]);
  MainWindow window(session);
  if (const Json& size = options["size"]; !size.is_null()) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(size[0], size[1]);
  }
  window.show();
  if (parser.isSet(closedBecauseOption)) {
    emit session.failed(
        {QObject::tr("WarpLens had to close, because %1").arg(parser.value(closedBecauseOption))});
  }

  // A screenshot has no one to read the banner.
  for (const QString& path : parser.positionalArguments()) {
    if (!options["screenshot"].is_null() && project::isProjectFile(path.toStdString()))
      project::readProject(path.toStdString());
  }
  const auto analysis = project::optionalAt<std::string>(options, "analysis");
  for (const QString& path : parser.positionalArguments()) {
    window.opener().open(path, analysis ? std::optional(FirstStep{*analysis}) : std::nullopt);
  }
  for (const Sample& sample : samples()) {
    if (options["sample"] == sample.kind)
      sample.open(session, {options["rows"], options["shape"].get<Shape>()});
  }

  if (options["screenshot"].is_null()) {
    window.keeper().offerRecovery();
    return QApplication::exec();
  }
  takeScreenshot(window, session, options["screenshot"]);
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
