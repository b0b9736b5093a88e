#include "app/gui/shell/method_switch.hpp"

#include <QBoxLayout>

#include "app/model/catalogue.hpp"
#include "app/model/edits.hpp"
#include "widgets/chrome/buttons.hpp"

namespace warplens::gui {
namespace {

void switchMethod(Workspace& workspace, NodeId from, const model::Descriptor& analysis) {
  const NodeId data = workspace.document().dataOf(from);
  const Json shared = sharedParameters(workspace.document().at(from), analysis);
  emit workspace.plotsWanted(workspace.chooseAnalysis(data, analysis.id, shared));
}

}  // namespace

MethodSwitch::MethodSwitch(Workspace& workspace, NodeId step, QWidget* parent) : QWidget(parent) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  const model::Descriptor& own = workspace.document().at(step).descriptor();
  for (const std::string& id : own.alternatives) {
    const model::Descriptor& analysis = model::findAnalysis(id);
    auto* button = widgets::withRole(new QToolButton, "segment");
    button->setText(widgets::toQt(analysis.title));
    button->setToolTip(widgets::toQt(analysis.help));
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(id == own.id);
    layout->addWidget(button);
    if (id != own.id) {
      connect(button, &QToolButton::clicked, this,
              [&workspace, step, &analysis] { switchMethod(workspace, step, analysis); });
    }
  }
}

}  // namespace warplens::gui
