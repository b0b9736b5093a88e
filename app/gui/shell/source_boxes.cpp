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
  const VoxelSource current =
      step.inputs.contains(input.id) ? VoxelSource(step.inputs.at(input.id).node) : VoxelSource();
  row.listed = std::vector<VoxelSource>(input.isOptional() ? 1 : 0);
  for (const NodeId source : sourcesFor(document, step_, input)) row.listed.emplace_back(source);
  const bool takesFile = input.id != model::dataInput && input.madeBy.empty();
  if (takesFile)
    std::ranges::copy(otherDataFor(*workspace_, document.dataOf(step_)), std::back_inserter(row.listed));
  if (std::ranges::count(row.listed, current) == 0) row.listed.push_back(current);
  if (takesFile) row.listed.emplace_back(std::filesystem::path());

  QStringList names;
  for (const VoxelSource& source : row.listed) {
    const auto* node = std::get_if<NodeId>(&source);
    const QString other = source.index() == 0 ? widgets::toQt(input.noneLabel) : tr("A file…");
    if (node != nullptr && document.dataOf(*node) != document.dataOf(step_)) {
      names << widgets::toQt(document.at(*node).name);
    } else {
      names << (node != nullptr ? nameOfVoxels(*workspace_, *node) : other);
    }
  }
  widgets::setItems(*row.box, names);
  row.box->setCurrentIndex(static_cast<int>(std::ranges::find(row.listed, current) - row.listed.begin()));
  const bool comesWithMask =
      input.id == model::regionInput && current.index() == 0 && !takesRegionItself(step.descriptor());
  layout_->setRowVisible(row.box, row.listed.size() > 1 && !comesWithMask);
}

void SourceBoxes::choose(const Row& row, int index) {
  VoxelSource source = row.listed.at(index);
  if (auto* path = std::get_if<std::filesystem::path>(&source)) {
    const QPointer alive(this);  // Work goes on behind a dialog, and may close the form.
    *path = askForFile(window(), DataKind::volume).toStdString();
    if (!alive) return;
    refresh();
    if (path->empty()) return;
  }
  setVoxelSource(*workspace_, step_, row.input->id, source);
}

}  // namespace warplens::gui
