#include "app/gui/shell/source_boxes.hpp"

#include <QFormLayout>
#include <QPointer>

#include "app/gui/session/table_edits.hpp"
#include "app/gui/support/file_dialogs.hpp"
#include "app/model/lines.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {

SourceBoxes::SourceBoxes(Workspace& workspace, NodeId step)
    : workspace_(&workspace), step_(step), layout_(new QFormLayout(this)) {
  layout_->setContentsMargins({});
  const model::Descriptor& analysis = workspace.document().at(step).descriptor();
  for (const model::Input& input : analysis.inputs) {
    // The histogram follows the thresholds that it carries.
    if (input.label.empty() || analysis.isChart()) continue;
    QComboBox* box = widgets::compactComboBox(widgets::toQt(input.label));
    box->setToolTip(widgets::toQt(input.help));
    layout_->addRow(widgets::plainLabel(box->accessibleName()), box);
    connect(box, &QComboBox::activated, this,
            [this, row = rows_.size()](int index) { choose(rows_[row], index); });
    rows_.push_back({&input, box});
  }
  refresh();
}

void SourceBoxes::refresh() {
  if (!workspace_->document().shows(step_)) return;
  for (Row& row : rows_) fill(row);
}

void SourceBoxes::fill(Row& row) {
  const model::Document& document = workspace_->document();
  const model::Node& step = document.at(step_);
  const model::Input& input = *row.input;
  const auto current =
      step.inputs.contains(input.id) ? std::optional(step.inputs.at(input.id).node) : std::nullopt;
  const bool takesFile = input.id != model::dataInput && input.madeBy.empty();
  row.listed.assign(input.isOptional() ? 1 : 0, std::nullopt);
  std::ranges::copy(sourcesFor(document, step_, input), std::back_inserter(row.listed));
  if (takesFile)
    std::ranges::copy(otherDataFor(*workspace_, document.dataOf(step_)), std::back_inserter(row.listed));
  if (std::ranges::count(row.listed, current) == 0) row.listed.push_back(current);

  QStringList names;
  for (const std::optional<NodeId> source : row.listed) {
    if (source && document.dataOf(*source) == document.dataOf(step_)) {
      names << nameOfVoxels(*workspace_, *source);
    } else {
      names << widgets::toQt(source ? document.at(*source).name : input.noneLabel);
    }
  }
  if (takesFile) names << tr("A file…");
  widgets::setItems(*row.box, names);
  row.box->setCurrentIndex(static_cast<int>(std::ranges::find(row.listed, current) - row.listed.begin()));
  const bool comesWithMask =
      input.id == model::regionInput && !current && !takesRegionItself(step.descriptor());
  layout_->setRowVisible(row.box,
                         (names.size() > 1 || &input == maskInputOf(step.descriptor())) && !comesWithMask);
}

void SourceBoxes::choose(const Row& row, int index) {
  if (index < std::ssize(row.listed)) {
    const std::optional<NodeId> source = row.listed[index];
    setVoxelSource(*workspace_, step_, row.input->id, source ? VoxelSource(*source) : VoxelSource());
    return;
  }
  const QPointer alive(this);  // Work goes on behind a dialog, and may close the form.
  const std::filesystem::path path = askForFile(window(), DataKind::volume).toStdString();
  if (!alive) return;
  if (path.empty()) {
    refresh();
  } else {
    setVoxelSource(*workspace_, step_, row.input->id, path);
  }
}

}  // namespace warplens::gui
