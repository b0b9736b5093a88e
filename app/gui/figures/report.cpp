#include "app/gui/figures/report.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QDateTime>
#include <ranges>

#include "app/project/catalogue.hpp"
#include "app/project/sources.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using project::TextGrid;

constexpr std::size_t mostReportRows = 100;

constexpr const char* reportStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1080px; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 2px solid #1f6fc5; margin-top: 2em; } h3 { margin: 1.6em 0 .4em; break-after: avoid; }
.row { display: flex; flex-wrap: wrap; gap: 0 3em; align-items: flex-start; } .wide { overflow-x: auto; }
figure { margin: 1em 0; max-width: 100%; break-inside: avoid; } img { max-width: 100%; } figcaption, .note { color: #626d7d; }
table { border-collapse: collapse; margin: .5em 0; font-variant-numeric: tabular-nums; }
th, td { padding: 2px 1.2em 2px 0; border-bottom: 1px solid #ebeef3; text-align: left; vertical-align: top; }
th { font-weight: 600; } .facts td { overflow-wrap: anywhere; } .wide td + td, .wide th + th { text-align: right; white-space: nowrap; }
)";

QString element(const char* tag, const QString& markup, const char* style = nullptr) {
  return QString("<%1%2>%3</%1>\n")
      .arg(tag, style != nullptr ? QString(" class=\"%1\"").arg(style) : "", markup);
}

/// Every text of the user's comes through here.
QString escaped(std::string_view text) {
  return widgets::toQt(text).toHtmlEscaped();
}

QString factsTable(const TextGrid& facts) {
  QString rows;
  for (const auto& fact : facts)
    rows += element("tr", element("th", escaped(fact.front())) + element("td", escaped(fact.back())));
  return element("table", rows, "facts");
}

QString gridTable(const TextGrid& grid) {
  if (grid.size() <= 1) return {};
  QString rows;
  for (const auto& row : grid | std::views::take(mostReportRows + 1)) {
    QString cells;
    for (const std::string& cell : row) cells += element(rows.isEmpty() ? "th" : "td", escaped(cell));
    rows += element("tr", cells);
  }
  const QString more =
      grid.size() > mostReportRows + 1
          ? element("p",
                    QObject::tr("And %1 more; an export has them all.").arg(grid.size() - mostReportRows - 1),
                    "note")
          : "";
  return element("div", element("table", rows), "wide") + more;
}

std::string readableValue(const project::Field& field, const Json& value) {
  if (value.is_boolean()) return value == true ? "Yes" : "No";
  if (!value.is_array()) {
    const auto choice = std::ranges::find(field.choices, value, &project::Choice::value);
    return choice != field.choices.end() && !choice->label.empty() ? choice->label : project::spell(value);
  }
  return joinWith(", ", value, [&](const Json& one) { return readableValue(field, one); });
}

void addValues(TextGrid& facts, std::span<const project::Field> fields, const Json& values) {
  for (const project::Field& field : fields) {
    if (const Json value = values.value(field.id, Json()); !value.is_null())
      facts.push_back({field.label, readableValue(field, value)});
  }
}

TextGrid inputFacts(const Report& report, const Report::Section& section) {
  const project::Source& source = report.document.at(section.source);
  const project::Source& root = report.document.rootOf(section.source);
  TextGrid facts;
  if (root.id != source.id) facts.push_back({"Made from", root.name});
  if (root.isFile()) facts.insert(facts.end(), {{"File", root.path}, {"Fingerprint", root.fingerprint}});
  addValues(facts, root.isFile() || root.cells ? project::fileFields() : project::generatorFields(),
            root.options);
  if (const auto* volume = std::get_if<Volume>(&section.contents->data)) {
    facts.insert(facts.end(), {{"Shape", formatShape(volume->shape)},
                               {"Type", std::string(nameOf(volume->values.type()))},
                               {"Voxel size", formatSpacing(volume->geometry)}});
  }
  if (section.table) {
    facts.insert(facts.end(), {{"Rows", formatCount(section.table->rows())},
                               {"Columns", formatCount(std::ssize(section.table->columns))}});
  }
  if (section.table && section.selectedRows) {
    facts.insert(facts.end(),
                 {{"Selection", source.selection},
                  {"Selected rows", project::formatShare(*section.selectedRows, section.table->rows())}});
  }
  for (const io::Note& note : section.contents->notes) facts.push_back({"Note", note.text});
  return facts;
}

QString pictureMarkup(const Report::Picture& picture) {
  QBuffer png;
  picture.image.save(&png, "PNG");
  const QString title = picture.title.toHtmlEscaped();
  return element("figure", QString(R"(<img alt="%1" width="%2" src="data:image/png;base64,%3">)")
                                   .arg(title, QString::number(picture.image.deviceIndependentSize().width()),
                                        QString::fromLatin1(png.data().toBase64())) +
                               element("figcaption", title));
}

QString stepMarkup(const project::Step& step, const StepState& state) {
  const project::Analysis& analysis = project::findAnalysis(step.analysis);
  const bool ready = state.status == StepState::Status::ready;
  Json values = ready ? state.result->chosen : Json::object();
  for (const auto& [id, value] : step.parameters.items()) {
    if (!value.is_null()) values[id] = value;
  }
  for (const std::string& id : ready ? state.result->unused : std::vector<std::string>()) values.erase(id);
  TextGrid parameters;
  if (!step.where.empty()) parameters.push_back({"Only rows where", step.where});
  addValues(parameters, analysis.fields, values);

  const QString heading = element("h3", escaped(analysis.title));
  if (!ready) {
    const QString why = state.status == StepState::Status::failed ? state.failure.message
                                                                  : QObject::tr("it was not run to its end");
    return heading + factsTable(parameters) +
           element("p", QObject::tr("No result: %1.").arg(why.toHtmlEscaped()), "note");
  }
  TextGrid figures;
  for (const project::Figure& figure : state.result->figures) {
    if (!figure.isHint) figures.push_back({figure.label, figure.text});
  }
  // A histogram's bins are in its picture.
  const bool hasDetails = state.result->details && step.analysis != "histogram";
  return heading + element("div", factsTable(parameters) + factsTable(figures), "row") +
         (hasDetails ? gridTable(state.result->details()) : "");
}

QString columnsMarkup(const Executor& executor, Table table) {
  std::erase_if(table.columns, [](const Column& column) { return column.kind == ColumnKind::text; });
  if (table.rows() == 0) return {};
  const bool isCut = table.columns.size() > mostReportRows;
  if (isCut) table.columns.resize(mostReportRows);
  return element("h3", isCut ? QObject::tr("The first %1 numeric columns").arg(mostReportRows)
                             : QObject::tr("Numeric columns")) +
         gridTable(project::runStep(executor, table, {.analysis = "summary"}).details());
}

}  // namespace

QByteArray reportPage(const Executor& executor, const Report& report) {
  const QString title = report.title.toHtmlEscaped();
  QString body =
      element("h1", title) + element("p",
                                     QObject::tr("WarpLens %1 · %2 · %3")
                                         .arg(QCoreApplication::applicationVersion(),
                                              QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm"),
                                              escaped(report.backend.describe(executor.device()))),
                                     "note");
  for (const Report::Section& section : report.sections) {
    QString pictures;
    for (const Report::Picture& picture : section.pictures) pictures += pictureMarkup(picture);
    body += element("h2", escaped(report.document.at(section.source).name)) +
            factsTable(inputFacts(report, section)) + element("div", pictures, "row");
    for (const StepId step : report.document.stepsOf(section.source))
      body += stepMarkup(report.document.at(step), report.states.at(step));
    if (const std::optional<Table>& table = section.table) body += columnsMarkup(executor, *table);
    executor.checkStop();
  }
  const QString head = "<meta charset=\"utf-8\">" + element("title", title) + element("style", reportStyle);
  return QString("<!DOCTYPE html>\n<html lang=\"en\">" + element("head", head) + element("body", body) +
                 "</html>\n")
      .toUtf8();
}

}  // namespace warplens::gui
