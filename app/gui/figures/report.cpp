#include "app/gui/figures/report.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QDateTime>
#include <ranges>

#include "app/model/catalogue.hpp"
#include "app/model/source_fields.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {
namespace {

using model::TextGrid;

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
  for (const auto& row : grid | std::views::take(Report::mostRows + 1)) {
    QString cells;
    for (const std::string& cell : row) cells += element(rows.isEmpty() ? "th" : "td", escaped(cell));
    rows += element("tr", cells);
  }
  const QString more =
      grid.size() > Report::mostRows + 1
          ? element(
                "p",
                QObject::tr("And %1 more; an export has them all.").arg(grid.size() - Report::mostRows - 1),
                "note")
          : "";
  return element("div", element("table", rows), "wide") + more;
}

std::string readableValue(const model::Field& field, const Json& value) {
  if (value.is_boolean()) return value == true ? "Yes" : "No";
  if (!value.is_array()) {
    const auto choice = std::ranges::find(field.choices, value, &model::Choice::value);
    return choice != field.choices.end() && !choice->label.empty() ? choice->label : model::toString(value);
  }
  return joinWith(", ", value, [&](const Json& one) { return readableValue(field, one); });
}

void addValues(TextGrid& facts, std::span<const model::Field> fields, const Json& values) {
  for (const model::Field& field : fields) {
    if (const Json value = values.value(field.id, Json()); !value.is_null())
      facts.push_back({field.label, readableValue(field, value)});
  }
}

TextGrid inputFacts(const Report& report, const Report::Section& section) {
  const model::Node& source = report.document.at(section.source);
  const model::Node& root = report.document.rootOf(section.source);
  TextGrid facts;
  if (root.id != source.id) facts.push_back({"Made from", root.name});
  if (root.isFile())
    facts.insert(facts.end(), {{"File", root.path}, {"Fingerprint", root.fingerprint.value_or("")}});
  addValues(facts, root.isFile() || root.cells ? model::fileFields() : model::generatorFields(),
            root.parameters);
  if (const std::optional<model::VolumeInfo>& volume = section.data->volume) {
    facts.insert(facts.end(), {{"Shape", formatShape(volume->shape)},
                               {"Type", std::string(nameOf(volume->type))},
                               {"Voxel size", formatSpacing(volume->geometry)}});
  }
  if (section.table) {
    facts.insert(facts.end(), {{"Rows", formatCount(section.table->rows)},
                               {"Columns", formatCount(std::ssize(section.table->columns))}});
  }
  if (section.table && section.selectedRows) {
    facts.insert(facts.end(),
                 {{"Selection", source.selection},
                  {"Selected rows", model::formatShare(*section.selectedRows, section.table->rows)}});
  }
  for (const io::Note& note : section.data->notes) facts.push_back({"Note", note.text});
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

QString stepMarkup(const Report& report, NodeId stepId) {
  const model::Node& step = report.document.at(stepId);
  const NodeState& state = report.states.at(stepId);
  const model::Descriptor& analysis = step.descriptor();
  const bool ready = state.status == Status::ready;
  Json values = ready ? state.result->chosen : Json::object();
  for (const Json given = report.document.formValuesOf(stepId); const auto& [id, value] : given.items()) {
    if (!value.is_null()) values[id] = value;
  }
  for (const std::string& id : ready ? state.result->unused : std::vector<std::string>()) values.erase(id);
  TextGrid parameters;
  if (const std::string& where = report.document.conditionOf(stepId); !where.empty())
    parameters.push_back({"Only rows where", where});
  addValues(parameters, model::fieldsWithFeeders(analysis), values);

  const QString heading = element("h3", escaped(analysis.title));
  if (!ready) {
    const QString why = state.status == Status::failed ? widgets::toQt(state.failure.message)
                                                       : QObject::tr("it was not run to its end");
    return heading + factsTable(parameters) +
           element("p", QObject::tr("No result: %1.").arg(why.toHtmlEscaped()), "note");
  }
  TextGrid headlines;
  for (const model::Headline& headline : state.result->headlines) {
    if (!headline.isHint) headlines.push_back({headline.label, headline.text});
  }
  return heading + element("div", factsTable(parameters) + factsTable(headlines), "row") +
         (report.details.contains(stepId) ? gridTable(report.details.at(stepId)) : "");
}

QString columnsMarkup(const Report::Section& section) {
  if (section.statistics.empty()) return {};
  TextGrid grid{{"name", "count"}};
  for (const model::Statistics::Name& name : model::Statistics::names) grid.front().emplace_back(name.id);
  for (const model::ColumnStatistics& line : section.statistics) {
    auto& row = grid.emplace_back(std::vector{line.column, formatCount(line.all.count)});
    for (std::size_t i = 0; i < line.all.values.size(); ++i) row.push_back(line.all.readable(i));
  }
  return element("h3", section.hasMoreColumns
                           ? QObject::tr("The first %1 numeric columns").arg(Report::mostRows)
                           : QObject::tr("Numeric columns")) +
         gridTable(grid);
}

}  // namespace

QByteArray reportPage(const Report& report) {
  const QString title = report.title.toHtmlEscaped();
  QString body =
      element("h1", title) +
      element("p",
              QObject::tr("WarpLens %1 · %2 · %3")
                  .arg(QCoreApplication::applicationVersion(),
                       QDateTime::currentDateTime().toString("yyyy-MM-dd HH:mm"), escaped(report.backend)),
              "note");
  for (const Report::Section& section : report.sections) {
    QString pictures;
    for (const Report::Picture& picture : section.pictures) pictures += pictureMarkup(picture);
    body += element("h2", escaped(report.document.at(section.source).name)) +
            factsTable(inputFacts(report, section)) + element("div", pictures, "row");
    for (const NodeId step : report.document.stepsOf(section.source)) body += stepMarkup(report, step);
    body += columnsMarkup(section);
  }
  const QString head = "<meta charset=\"utf-8\">" + element("title", title) + element("style", reportStyle);
  return QString("<!DOCTYPE html>\n<html lang=\"en\">" + element("head", head) + element("body", body) +
                 "</html>\n")
      .toUtf8();
}

}  // namespace warplens::gui
