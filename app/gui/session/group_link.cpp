#include "app/gui/session/group_link.hpp"

#include "base/expression/list.hpp"

namespace warplens::gui {

std::vector<std::array<std::string, 2>> keysOfGroups(const model::Node& grouper, bool isAboutSource) {
  const Json keys = grouper.parameters.value(grouper.descriptor().groupKeysField, Json());
  std::vector<std::array<std::string, 2>> pairs;
  for (const expression::Item& key : expression::trySplitList(keys.is_string() ? model::toString(keys) : ""))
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
  connect(&channel_, &Channel::failed, this, [this](const Failure& failure) {
    selectInSource("");
    emit workspace_->told(
        tr("Only this table has the selection: %1").arg(QString::fromStdString(failure.message)));
  });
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
                                     .keys = keysOfGroups(document.at(grouper_), true)};
  channel_.ask(tr("Selecting the groups' rows"), query,
               [this, isCleared = condition.empty()](const std::string& rows) {
                 selectInSource(isCleared ? "" : rows);
               });
}

void GroupLink::selectInSource(const std::string& condition) {
  workspace_->session().adjust([&](model::Document& document) {
    document.change(document.dataOf(grouper_), [&](model::Node& source) { source.selection = condition; });
  });
}

}  // namespace warplens::gui
