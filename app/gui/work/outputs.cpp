#include "app/gui/work/outputs.hpp"

#include "app/io/files.hpp"
#include "app/io/names.hpp"
#include "app/project/pipeline.hpp"
#include "app/project/step_inputs.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {
namespace {

using project::Product;

QString outOfDate(const Session& session, const QString& subject, StepId maker) {
  return QObject::tr("%1 is out of date, because %2 did not finish. Mend or remove that analysis first")
      .arg(subject,
           QString::fromStdString(project::findAnalysis(session.document().at(maker).analysis).title));
}

/// Says which of the columns that are `needed` is not what its step's form asks for, if any.
QString staleColumn(const Session& session, SourceId source,
                    const std::function<bool(const std::string&)>& needed) {
  const LiveTable* table = session.table(source);
  if (const std::optional<StepId> maker = session.document().at(source).measuredBy) {
    if (!session.state(*maker).isOnTrack()) return outOfDate(session, QObject::tr("the table"), *maker);
    if (session.awaitsObjects(source)) return QObject::tr("the objects are still being measured");
  }
  for (const Column& column : table->whole().columns) {
    const std::optional<StepId> maker = table->working().makerOf(column.name);
    if (!maker || session.state(*maker).isOnTrack() || !needed(column.name)) continue;
    return outOfDate(session, QObject::tr("column \"%1\"").arg(QString::fromStdString(column.name)), *maker);
  }
  return {};
}

QString obstacleTo(const Session& session, const Product& product) {
  const project::Document& document = session.document();
  if (session.table(product.source) == nullptr) {
    const std::optional<StepId> preparation = document.preparationFor(product.step.value_or(StepId{}));
    return preparation && !session.state(*preparation).isOnTrack()
               ? outOfDate(session, QObject::tr("the volume"), *preparation)
               : QString();
  }
  const bool hasAllColumns =
      !product.step || (product.part.empty() && project::addsColumns(document.at(*product.step)));
  return staleColumn(session, product.source, [&](const std::string& column) {
    return hasAllColumns || project::reads(document.at(*product.step), column);
  });
}

Output outputOf(const Session& session, const Product& product) {
  project::Document document = session.snapshot().lineageOf(product.source);
  Output output{
      .subject = project::subjectOf(document, product),
      .kind = project::kindOfProduct(document, product, kindOf(session.source(product.source).data())),
      .obstacle = obstacleTo(session, product)};
  for (const SourceId source : {product.source, session.volumeOf(product.source).value_or(product.source)}) {
    output.held.push_back(session.source(source).contents);
    for (const StepId id : document.stepsOf(source)) {
      output.held.push_back(session.state(id).result);
      // The table does without the columns of a step that failed or was cancelled.
      if (id != product.step && !session.state(id).isOnTrack() && project::addsColumns(document.at(id)))
        document.remove(id);
    }
  }
  output.recipe = {std::make_shared<const project::Document>(std::move(document)), product};
  return output;
}

/// The one of its format's that the name ends in.
std::string extensionOf(const io::Format& format, const std::filesystem::path& path) {
  return std::string(*std::ranges::find_if(
      format.extensions, [&](std::string_view one) { return io::hasExtension(path, one); }));
}

}  // namespace

Output resultOutput(const Session& session, StepId step) {
  return outputOf(session, {session.document().at(step).source, step});
}

Output extraOutput(const Session& session, StepId step, const project::Analysis::Extra& extra) {
  return outputOf(session, {session.document().at(step).source, step, extra.id});
}

Output tableOutput(const Session& session, SourceId source) {
  return outputOf(session, {.source = source, .part = Product::table});
}

Output selectionOutput(const Session& session, SourceId source) {
  return outputOf(session, {.source = source, .part = Product::selection});
}

std::optional<Output> narrowedToSelectedObjects(const Session& session, const Output& output) {
  const Product& product = output.recipe.product;
  const std::optional<SourceId> objects = session.objectsOf(product.source);
  if (!objects || !product.step) return std::nullopt;
  const std::optional<Selection>& selection = session.table(*objects)->selection();
  if (!selection || selection->count == 0 || selection->count == selection->flags.size()) return std::nullopt;
  const auto& result = session.state(*product.step).result;
  const bool isMask =
      product.part == "mask" || (product.part.empty() && result &&
                                 std::holds_alternative<project::SegmentationPicture>(result->picture));
  if (!isMask && output.kind != DataKind::surface) return std::nullopt;
  return outputOf(session,
                  {.source = *objects, .part = isMask ? Product::selectedMask : Product::selectedSurface});
}

bool refuse(Session& session, const Output& output) {
  if (!output.obstacle.isEmpty()) emit session.failed({output.obstacle});
  return !output.obstacle.isEmpty();
}

void write(Session& session, const Output& output, const std::filesystem::path& path) {
  const io::WriteOptions options{.guardFormulas = widgets::guardsFormulas()};
  if (const io::Format* format = io::formatOf(path); format != nullptr && format->canWrite(output.kind))
    session.noteExport({output.recipe.product, extensionOf(*format, path), !options.guardFormulas});
  session.save(path, [path, options, output, evaluator = session.evaluator()](const Executor& executor) {
    project::Pipeline pipeline(executor, *evaluator, *output.recipe.document);
    io::writeFile(executor, path, pipeline.make(output.recipe.product), options);
  });
}

void openAsTable(Session& session, const Output& output) {
  if (refuse(session, output)) return;
  session.open({.name = session.document().at(output.recipe.product.source).stem() + ' ' + output.subject,
                .origin = output.recipe});
}

}  // namespace warplens::gui
