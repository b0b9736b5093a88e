// These walk the whole catalogue, so a new analysis is tested by its line in the list.
#include <QAction>
#include <QFile>

#include "app/analyses/registry.hpp"
#include "app/model/edits.hpp"
#include "app/model/project/command.hpp"
#include "app/model/wire/codec.hpp"
#include "app/model/wiring.hpp"
#include "tests/gui/project_test.hpp"
#include "tests/support/phantoms.hpp"

namespace warplens::test {
namespace {

using model::Descriptor;
using model::Json;

class Catalogue : public ProjectTest {
 protected:
  void openSample(DataKind kind) {
    if (kind == DataKind::volume) {
      writeStainedGrains(folder / "scan.nrrd");
      open(folder / "scan.nrrd");
      return;
    }
    std::string text = "x,y,a,b,day\n";
    for (int row = 0; row < 30; ++row) {
      text += std::format("{}.5,{}.25,{},{},2025-03-{:02}\n", row * 7 % 31, row * row % 17, row % 2,
                          row % 3 / 2, row + 1);
    }
    open(folder.write("scan.csv", text));
  }

  /// Gives what the form would start with, and something of the right type for whatever that leaves blank.
  Json valuesFor(const Descriptor& analysis) {
    const auto& suggestions = workspace.profile(workspace.current()).suggestions;
    const std::vector<model::Field> fields = fieldsWithFeeders(analysis);
    Json values = withDefaults(
        fields, suggestions.contains(analysis.id) ? suggestions.at(analysis.id) : Json::object());
    for (const model::Field& field : fields) {
      if (!field.isLacking(values)) continue;
      Json one = field.kind == model::FieldKind::integer ? Json(3) : Json("x");
      if (field.id == "a") one = "x > 9";
      values[field.id] = field.count == 1 ? one : Json(std::vector(std::max(1, field.count), one));
    }

    return validate(fields, values);
  }

  void expectTheSameEverywhere(const Descriptor& analysis, DataKind kind) {
    SCOPED_TRACE(std::format("{} on a {}", analysis.id, nameOf(kind)));
    const gui::NodeId data = workspace.current();
    model::Project project;
    project.document.put(workspace.document().at(data));
    const gui::NodeId step = addStep(project.document, data, analysis, valuesFor(analysis));
    if (const model::Input* other = analysis.otherTableInput()) {
      const gui::NodeId file = project.document.add(
          {.name = "other.csv", .path = folder.write("other.csv", "a,c\n0,no\n1,yes\n")});
      setInput(project.document, step, other->id, file);
    }
    for (const model::Input& input : analysis.inputs) {
      if (kind == DataKind::volume && input.id != model::dataInput && !input.isOptional() &&
          input.madeBy.empty()) {
        io::writeFile(Executor(Device::cpu), folder / "other.nrrd", grains());
        setSource(
            project.document, step, input.id,
            project.document.add({.name = "other.nrrd", .path = folder / "other.nrrd", .isHidden = true}));
      }
    }
    const auto path = folder.write("work.warplens", model::projectText(project, folder / "work.warplens"));
    EXPECT_EQ(model::readProject(path).document.formValuesOf(step), project.document.formValuesOf(step));

    const gui::LiveTable* table = workspace.table(data);
    const std::string command =
        directCommand(project.document, step, table != nullptr ? &table->info() : nullptr).value_or("false");
    const std::string name = command.substr(command.rfind("scan-"));
    ASSERT_EQ(runInFolder("(" + command + " --json >command.json)"), 0) << command;
    ASSERT_EQ(runInFolder(std::format("rm -rf results; ({} --json >replay.json)", replayCommand(path, step))),
              0);

    piped.engine().setDocument(project.document, true);
    model::ExportQuery query{.target = {step}, .path = folder / ("piped-" + name)};
    std::ranges::copy(project.document.nodes(), std::back_inserter(query.nodes));
    askEngine(piped, query);
    EXPECT_EQ(runInFolder(std::format("cmp {0} piped-{0} && cmp {0} results/scan-{1}*", name, analysis.id)),
              0);

    waitUntil([this] { return piped.isIdle(); });
    const Json report = Json::parse(askEngine(piped, model::DetailsQuery{step}).report.dump());
    Json printed = Json::parse(folder.read("command.json"));
    for (const char* key : {"backend", "device"}) printed.erase(key);
    EXPECT_EQ(printed, report);
    EXPECT_EQ(Json::parse(folder.read("replay.json"))["inputs"][0]["results"].back(), report);
  }

  gui::Jobs piped{{}};
};

TEST_F(Catalogue, OfTheWindowIsThatOfTheEngine) {
  EXPECT_EQ(model::encode(model::catalogue()), model::encode(analyses::makeCatalogue()));
}

TEST_F(Catalogue, GivesEachAnalysisOfTheWindowAnIconKeywordsAndNoShortcutThatIsTaken) {
  QList<QKeySequence> taken;
  for (const QAction* action : window.findChildren<QAction*>()) taken << action->shortcuts();
  for (const Descriptor& analysis : model::catalogue().analyses) {
    SCOPED_TRACE(analysis.id);
    EXPECT_FALSE(analysis.title.empty() || analysis.help.empty());
    if (!analysis.isInWindow()) continue;
    EXPECT_TRUE(QFile::exists(QString::fromStdString(":/icons/" + analysis.icon + ".svg")));
    EXPECT_FALSE(analysis.keywords.empty());
    if (analysis.shortcut.empty()) continue;
    EXPECT_EQ(taken.count(QKeySequence(QString::fromStdString(analysis.shortcut))), 1);
  }
}

TEST_F(Catalogue, NamesOnlyFieldsOutputsAndAnalysesThatAreThere) {
  for (const Descriptor& analysis : model::catalogue().analyses) {
    for (const model::View& view : analysis.views) {
      std::vector<model::Field> fields = analysis.fields;
      if (!view.analysis.empty())
        std::ranges::copy(model::findAnalysis(view.analysis).fields, std::back_inserter(fields));
      for (const std::string& id : view.fields | std::views::values)
        EXPECT_NE(findField(fields, id), nullptr) << analysis.id;
      EXPECT_GT(std::ranges::count(analysis.outputs, view.output, &model::Output::id), 0) << analysis.id;
    }
  }
}

TEST_F(Catalogue, GivesTheSameResultsFromASubcommandAReplayAndThePipes) {
  for (const DataKind kind : {DataKind::table, DataKind::volume}) {
    openSample(kind);
    for (const Descriptor& analysis : model::catalogue().analyses) {
      if (analysis.takes(kind)) expectTheSameEverywhere(analysis, kind);
    }
  }
}

}  // namespace

}  // namespace warplens::test
