#include "app/gui/volume/slice_panel.hpp"

#include <QSlider>

#include "app/model/coarse_slices.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/volume/slice_view.hpp"

namespace warplens::gui {

SlicePanel::SlicePanel(Workspace& workspace, VolumeDisplay& display, const widgets::SliceLayout& layout)
    : VolumePanel(widgets::toQt(layout.title), workspace, display),
      layout_(layout),
      slider_(new QSlider(Qt::Horizontal)),
      position_(widgets::plainLabel({}, "muted")),
      view_(new widgets::SliceView(display.volume().shape, display.volume().geometry, layout)),
      // Three slices share the link.
      coarseness_(workspace.jobs(), std::chrono::milliseconds(3)),
      channel_(workspace.jobs()) {
  const auto slices = static_cast<int>(display.volume().shape.at(layout.plane.normal()));
  slider_->setAccessibleName(tr("%1 position").arg(accessibleName()));
  slider_->setRange(0, slices - 1);
  slider_->setMinimumWidth(30);
  position_->setMinimumWidth(fontMetrics().horizontalAdvance(QString("x = %1 ").arg(slices)));
  addControl(widgets::plainLabel(accessibleName(), "heading"));
  addControl(slider_, 1);
  addControl(position_);
  addToPicture(view_, 1);

  followDisplay();
  linkView();
  for (const auto signal : {&VolumeDisplay::volumeChanged, &VolumeDisplay::settingsChanged,
                            &VolumeDisplay::marksChanged, &VolumeDisplay::channelsChanged})
    connect(&display, signal, this, &SlicePanel::followDisplay);
  connect(&display, &VolumeDisplay::settingsChanged, this, &SlicePanel::showLook);
  connect(&display, &VolumeDisplay::channelsChanged, this, &SlicePanel::showLook);
  connect(&display, &VolumeDisplay::toolChanged, this, [this] { view_->setTool(this->display().tool()); });
  connect(&display, &VolumeDisplay::overlayChanged, this, &SlicePanel::invalidate);
  connect(&coarseness_, &Coarseness::exactWanted, this, &SlicePanel::invalidate);
  connect(&channel_, &Channel::failed, &workspace, &Workspace::failed);
  connect(&channel_, &Channel::cancelled, this, [this] {
    asked_ = {};
    setWarning(tr("Not updated: cancelled. Click the slice to try again."));
  });
}

void SlicePanel::linkView() {
  using widgets::SliceView;
  VolumeDisplay* shared = &display();
  connect(slider_, &QSlider::valueChanged, this,
          [this](int position) { display().moveSlice(layout_.plane.normal(), position); });
  connect(view_, &SliceView::stepped, this,
          [this](int steps) { slider_->setValue(slider_->value() + steps); });
  connect(view_, &SliceView::crosshairMoved, shared, &VolumeDisplay::moveCrosshair);
  connect(view_, &SliceView::menuRequested, this, &SlicePanel::showMenu);
  connect(view_, &SliceView::picked, shared, &VolumeDisplay::pick);
  connect(view_, &SliceView::cropDragged, shared, &VolumeDisplay::cropDragged);
  connect(view_, &SliceView::windowDragged, shared,
          [shared](Interval window) { shared->set(&VolumeDisplay::Settings::window, window); });
}

std::vector<widgets::Legend::Entry> SlicePanel::legendEntries() const {
  std::vector entries = display().legend();
  entries.insert(entries.begin(), {.text = accessibleName() + ", " + position_->text()});
  return entries;
}

Json SlicePanel::state() const {
  const auto [center, zoom] = view_->pose();
  return {{"view", "slice"}, {"plane", layout_.title}, {"center", {center.x(), center.y()}}, {"zoom", zoom}};
}

void SlicePanel::restore(const Json& state) {
  view_->setPose(
      {{state.at("center").at(0).get<double>(), state.at("center").at(1).get<double>()}, state.at("zoom")});
}

SlicePanel::Wanted SlicePanel::wanted() const {
  const Projection projection = display().settings().projection;
  // A projection of the whole volume is the same at any position.
  const bool matters = projection == Projection::none || display().volume().isCropped();
  Wanted values{display().volume().key, matters ? display().crosshair().at(layout_.plane.normal()) : 0,
                projection};
  for (const VolumeDisplay::FileChannel& channel : display().channels()) {
    if (display().blends()) values.blended.push_back(channel.node);
  }
  return values;
}

void SlicePanel::followDisplay() {
  const VolumeDisplay& shared = display();
  const Index position = shared.crosshair().at(layout_.plane.normal());
  const QSignalBlocker blocker(slider_);
  slider_->setValue(static_cast<int>(position));
  const QStringList places{QString("%1 = %2").arg(axisLetter(layout_.plane.normal())).arg(position),
                           tr("max."), tr("min.")};
  position_->setText(places[static_cast<int>(shared.settings().projection)]);
  view_->setVoxelGeometry(shared.volume().geometry);
  view_->setMarks({shared.crosshair(), shared.settings().showsCrosshair, shared.crop(), shared.editsCrop()});
  if (wanted() != asked_) invalidate();
}

void SlicePanel::showLook() {
  using Style = VolumeDisplay::OverlayStyle;
  const VolumeDisplay::Settings& settings = display().settings();
  widgets::SliceLook look{settings.window, display().levels(), keys_.onSlices,
                          settings.style == Style::outline};
  // A thin line needs more ink than an area.
  const double opacity =
      settings.style == Style::hidden ? 0 : std::min(settings.opacity * (look.outlined ? 1.7 : 1), 1.0);
  for (widgets::Rgba& paint : look.paints) paint[3] = static_cast<std::uint8_t>(paint[3] * opacity);
  for (const VolumeDisplay::FileChannel& channel : display().channels())
    look.channels.push_back(channel.look);
  view_->setLook(look, keys_.names);
}

void SlicePanel::refresh() {
  asked_ = wanted();
  const Coarseness::Choice choice = coarseness_.choose();
  const model::SliceQuery query{display().node(),    layout_.plane, asked_.position, asked_.projection,
                                display().overlay(), shown_,        asked_.blended,  choice.stride};
  channel_.ask(tr("Cutting a slice"), query,
               [this, choice, keys = display().keys()](model::SliceAnswer slice) {
                 coarseness_.learn(choice);
                 showSlice(std::move(slice), keys);
               });
}

void SlicePanel::showSlice(model::SliceAnswer answer, const PaintKeys& keys) {
  const warplens::Shape& shape = view_->shape();
  std::optional<model::SliceAnswer> whole =
      atFullSize(std::move(answer), {shape.at(layout_.plane.across), shape.at(layout_.plane.up)});
  if (!whole) {
    setWarning(tr("Not updated: the scan has another size now. Open it again."));
    return;
  }
  model::SliceAnswer& slice = *whole;
  if (slice.values.empty() && slice.key != shown_) {
    // An answer in between has replaced the values that this one counts on.
    refresh();
    return;
  }
  shown_ = slice.key;
  keys_ = keys;
  setWarning({});
  showLook();
  if (slice.values.empty()) {
    view_->setPainted(std::move(slice.painted));
  } else {
    view_->setContent({slice.position, std::move(slice.values), std::move(slice.depths),
                       std::move(slice.painted), std::move(slice.blended)});
  }
}

}  // namespace warplens::gui
