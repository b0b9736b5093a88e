#include "app/gui/volume/choice_bar.hpp"

#include <QBoxLayout>

#include "widgets/chrome/labels.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {
namespace {

/// Size and shape are the usual things to colour by, so they come first, and coordinates come last.
Index placeInColorList(const model::ColumnInfo& column) {
  static const std::vector<std::string> first{"diameter", "volume", "voxels", "sphericity", "surface_area",
                                              "feret",    "axis_1", "axis_2", "axis_3"};
  const std::string& name = column.name;
  if (name.ends_with("_x") || name.ends_with("_y") || name.ends_with("_z")) return std::ssize(first) + 1;
  return std::ranges::find(first, name) - first.begin();
}

}  // namespace

ChoiceBar::ChoiceBar(Workspace& workspace, VolumeDisplay& display)
    : workspace_(&workspace), display_(&display), layout_(new QHBoxLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  auto* legend = new widgets::Legend;
  layout_->addWidget(legend, 1);
  QLabel* warning = widgets::wrappingLabel({}, "error");
  layout_->addWidget(warning, 1);
  const auto showWarning = [warning](const QString& text) {
    warning->setText(text);
    warning->setVisible(!text.isEmpty());
  };
  connect(display_, &VolumeDisplay::warningChanged, this, showWarning);
  showWarning(display.warning());
  column_ = addBox(tr("Colour of the objects"));
  channel_ = addBox(tr("Channel"));

  connect(column_, &QComboBox::activated, this,
          [this](int index) { display_->set(&VolumeDisplay::Settings::colorColumn, columns_.at(index)); });
  connect(channel_, &QComboBox::activated, this, [this](int index) {
    display_->set(&VolumeDisplay::Settings::blendsChannels, index == std::ssize(display_->channels()));
    emit display_->channelChosen(index);
  });
  const auto follow = [this, legend] {
    legend->setEntries(display_->legend());
    showChannels();
    showColumns();
  };
  for (const auto signal : {&VolumeDisplay::overlayChanged, &VolumeDisplay::settingsChanged,
                            &VolumeDisplay::channelsChanged, &VolumeDisplay::volumeChanged})
    connect(display_, signal, this, follow);
  connect(workspace_, &Workspace::activated, this, &ChoiceBar::showColumns);
  follow();
}

QComboBox* ChoiceBar::addBox(const QString& name) {
  QComboBox* box = widgets::compactComboBox(name);
  box->setToolTip(name);
  box->setMinimumContentsLength(11);
  layout_->addWidget(box, 0, Qt::AlignTop);
  return box;
}

void ChoiceBar::showChannels() {
  const std::vector<VolumeDisplay::FileChannel>& channels = display_->channels();
  channel_->setVisible(!channels.empty());
  QStringList names;
  for (const VolumeDisplay::FileChannel& channel : channels) names << channel.name;
  widgets::setItems(*channel_, names << tr("All, blended"));
  const auto shown = std::ranges::find(channels, display_->node(), &VolumeDisplay::FileChannel::node);
  channel_->setCurrentIndex(
      static_cast<int>((display_->blends() ? channels.end() : shown) - channels.begin()));
}

void ChoiceBar::showColumns() {
  const std::optional<NodeId> objects = display_->overlay().objects;
  const LiveTable* table = objects && workspace_->isOpen(*objects) ? workspace_->table(*objects) : nullptr;
  column_->setVisible(table != nullptr);
  if (table == nullptr) return;
  QStringList names{tr("Colour by…")};
  columns_ = {""};
  std::vector<model::ColumnInfo> listed = table->info().columns;
  if (!listed.empty()) listed.erase(listed.begin());  // The labels give the default colours.
  std::erase_if(listed, [](const model::ColumnInfo& column) { return column.name == "unit"; });
  std::ranges::stable_sort(listed, {}, placeInColorList);
  for (const model::ColumnInfo& column : listed) {
    names << widgets::toQt(column.title());
    columns_.push_back(column.name);
  }
  widgets::setItems(*column_, names);
  const auto chosen = std::ranges::find(columns_, display_->settings().colorColumn);
  column_->setCurrentIndex(chosen != columns_.end() ? static_cast<int>(chosen - columns_.begin()) : 0);
}

}  // namespace warplens::gui
