#include "app/gui/figures/report.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QDateTime>
#include <ranges>

#include "app/model/catalogue.hpp"
#include "app/model/lines.hpp"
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
figure { display: inline-block; vertical-align: top; margin: 1em 1em 1em 0; max-width: 100%; break-inside: avoid; } img { max-width: 100%; } figcaption, .note { color: #626d7d; }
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
  if (field.kind == model::FieldKind::strokes) return formatCount(std::ssize(value)) + " drawn by hand";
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
  if (section.data->channels.size() > 1)
    facts.push_back({"Channels", joinWith(", ", section.data->channels)});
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

/// Lists the nodes that a table is made from, each after all that it reads.
void listLineage(const model::Document& document, NodeId id, std::vector<NodeId>& listed) {
  if (std::ranges::count(listed, id) > 0) return;
  for (const model::Port& input : document.at(id).inputs | std::views::values)
    listLineage(document, document.nodeBehind(input), listed);
  listed.push_back(id);
  std::ranges::copy(document.columnStepsOf(id), std::back_inserter(listed));
}

std::string describeNode(const Report& report, const model::Node& node) {
  if (node.inputs.empty()) return "Open " + node.name;
  if (node.isData()) {
    return std::format("Open the result as {}{}", node.name,
                       node.where.empty() ? "" : ", with the rows where " + node.where);
  }
  TextGrid facts;
  if (const model::Input* chosen = node.descriptor().otherTableInput()) {
    facts.push_back(
        {chosen->label, report.document.at(report.document.dataOf(node.inputs.at(chosen->id).node)).name});
  }
  if (const std::string& where = report.document.conditionOf(node.id); !where.empty())
    facts.push_back({"Only rows where", where});
  const auto state = report.states.find(node.id);
  const bool isReady = state != report.states.end() && state->second.status == Status::ready;
  std::vector<model::Field> stated = node.descriptor().fields;
  std::erase_if(stated, [&](const model::Field& field) {
    if (!field.inForm || (isReady && std::ranges::count(state->second.result->unused, field.id) > 0))
      return true;
    // A reader does not know the defaults, so the main settings are always stated.
    const bool isMain = field.kind == model::FieldKind::choice || field.sliderMax > 0 || field.hasRowSlider;
    return !isMain && node.parameters.value(field.id, Json()) == field.defaultValue;
  });
  addValues(facts, stated, node.parameters);
  std::string text = node.descriptor().title + ". " + joinWith("; ", facts, [](const auto& fact) {
                       return fact.front() + ": " + fact.back();
                     });
  const std::size_t effect = isReady ? state->second.result->line.rfind("; ") : std::string::npos;
  return effect != std::string::npos
             ? std::format("{} ({})", text, state->second.result->line.substr(effect + 2))
             : text;
}

QString lineageMarkup(const Report& report, NodeId data) {
  std::vector<NodeId> nodes;
  listLineage(report.document, report.document.currentVersionOf(data), nodes);
  QString steps;
  for (const NodeId id : nodes) {
    if (!report.document.at(id).isOff)
      steps += element("li", escaped(describeNode(report, report.document.at(id))));
  }
  return nodes.size() > 1 ? element("h3", QObject::tr("How this table was made")) + element("ol", steps)
                          : QString();
}

QString pictureMarkup(const Report::Part& picture) {
  QBuffer png;
  picture.image.save(&png, "PNG");
  const QString title = picture.title.toHtmlEscaped();
  return element("figure", QString(R"(<img alt="%1" width="%2" src="data:image/png;base64,%3">)")
                                   .arg(title, QString::number(picture.image.deviceIndependentSize().width()),
                                        QString::fromLatin1(png.data().toBase64())) +
                               element("figcaption", picture.caption.isEmpty()
                                                         ? title
                                                         : title + "<br>" + picture.caption.toHtmlEscaped()));
}

bool hasChannels(const Report& report, NodeId data) {
  const auto& file = report.states.at(data).result;
  return file && file->channels.size() > 1;
}

std::string titleOfNode(const Report& report, NodeId id) {
  return report.voxelNames.contains(id) ? report.voxelNames.at(id)
                                        : report.document.at(id).descriptor().title;
}

std::string nameOfSource(const Report& report, NodeId step, NodeId source) {
  const model::Document& document = report.document;
  const NodeId data = document.dataOf(step);
  if (document.at(source).isData() && source != data) return document.at(source).name;
  const NodeId channel = startOfLine(document, source);
  const bool isPrepared =
      channel != source && scanOf(document, source) == source && hasChannels(report, data);
  return isPrepared ? titleOfNode(report, channel) + ", after " + titleOfNode(report, source)
                    : titleOfNode(report, source);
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
  for (const model::Input& input : analysis.inputs) {
    if (input.label.empty() || !step.inputs.contains(input.id)) continue;
    const NodeId source = step.inputs.at(input.id).node;
    const bool goesWithoutSaying = source == report.document.dataOf(stepId) && !hasChannels(report, source);
    if (!goesWithoutSaying && !input.isOtherTable())
      parameters.push_back({input.label, nameOfSource(report, stepId, source)});
  }
  addValues(parameters, model::fieldsWithFeeders(analysis), values);

  const QString heading = element("h3", escaped(titleOfNode(report, stepId)));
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
  std::set<NodeId> introduced;
  for (NodeId data{}; const Report::Part& part : report.parts) {
    const Report::Section& section = report.sections.at(part.data);
    if (std::exchange(data, part.data) != part.data)
      body += element("h2", escaped(report.document.at(data).name));
    if (introduced.insert(data).second) {
      body +=
          factsTable(inputFacts(report, section)) + (section.table ? lineageMarkup(report, data) : QString());
    }
    switch (part.kind) {
      case Report::Part::Kind::figure: body += pictureMarkup(part); break;
      case Report::Part::Kind::result: body += stepMarkup(report, part.step); break;
      case Report::Part::Kind::statistics: body += columnsMarkup(section); break;
      case Report::Part::Kind::rows:
        body += element("h3", QObject::tr("The first rows")) + gridTable(section.rows);
        break;
    }
  }
  const QString head = "<meta charset=\"utf-8\">" + element("title", title) + element("style", reportStyle);
  return QString("<!DOCTYPE html>\n<html lang=\"en\">" + element("head", head) + element("body", body) +
                 "</html>\n")
      .toUtf8();
}

}  // namespace warplens::gui
