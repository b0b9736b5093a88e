#include "app/gui/session/group_link.hpp"

#include "app/model/group_condition.hpp"

namespace warplens::gui {

std::vector<std::array<std::string, 2>> subjectsOfKeys(const model::Node& grouper, bool isAboutSource) {
  std::vector<std::array<std::string, 2>> pairs;
  for (const expression::Item& key : model::keysOfGroups(grouper))
    pairs.push_back({key.name(), isAboutSource ? key.text : expression::quoteName(key.name())});
  return pairs;
}

GroupLink::GroupLink(Workspace& workspace, NodeId groups, NodeId grouper, QObject* parent)
    : QObject(parent),
      workspace_(&workspace),
      groups_(groups),
      grouper_(grouper),
      channel_(workspace.jobs()) {
  connect(&workspace.session(), &Session::documentChanged, this,
          [this](const model::Document& before, bool isRestored) {
            // Undo brings back both selections by itself.
            if (isRestored) {
              channel_.invalidate();
            } else if (before.at(groups_).selection != workspace_->document().at(groups_).selection) {
              follow();
            }
          });
  connect(&channel_, &Channel::failed, this, &GroupLink::selectByRule);
}

void GroupLink::follow() {
  const model::Document& document = workspace_->document();
  // Groups that are of the selection would change with it.
  if (!document.shows(grouper_) || document.at(grouper_).followsSelection) return;
  const std::string& condition = document.at(groups_).selection;
  channel_.invalidate();
  channel_.postpone();
  const model::ChosenRowsQuery query{.list = {groups_, condition.empty() ? "false" : condition, true},
                                     .ranges = {{0, workspace_->table(groups_)->info().rows}},
                                     .form = model::ChosenRowsQuery::Form::keys,
                                     .keys = subjectsOfKeys(document.at(grouper_), true)};
  channel_.ask(tr("Selecting the groups' rows"), query,
               [this, isCleared = condition.empty()](const std::string& rows) {
                 selectInSource(isCleared ? "" : rows);
               });
}

// The keys are listed where they are few, since that reads best and suits any selection.
void GroupLink::selectByRule(const Failure& ofListing) {
  if (!workspace_->document().shows(grouper_)) return;
  const std::optional<std::string> rule =
      model::conditionOnGroupedRows(workspace_->document(), groups_, grouper_);
  selectInSource(rule.value_or(""));
  if (rule) return;
  emit workspace_->told(
      tr("Only this table has the selection: %1").arg(QString::fromStdString(ofListing.message)));
}

void GroupLink::selectInSource(const std::string& condition) {
  workspace_->session().adjust([&](model::Document& document) {
    document.change(document.dataOf(grouper_), [&](model::Node& source) { source.selection = condition; });
  });
}

}  // namespace warplens::gui
