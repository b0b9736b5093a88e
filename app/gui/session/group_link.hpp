#pragma once

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// Gives the keys of a step that groups, as ChosenRowsQuery takes them. The condition is about the rows that
/// were grouped if `isAboutSource`, and else about the groups.
std::vector<std::array<std::string, 2>> subjectsOfKeys(const model::Node& grouper, bool isAboutSource);

/// When the user selects rows of a table of groups, it selects the rows that they were made from.
class GroupLink : public QObject {
  Q_OBJECT

 public:
  GroupLink(Workspace& workspace, NodeId groups, NodeId grouper, QObject* parent);

 private:
  void follow();
  void selectByRule(const Failure& ofListing);
  void selectInSource(const std::string& condition);

  Workspace* workspace_;
  NodeId groups_;
  NodeId grouper_;
  Channel channel_;
};

}  // namespace warplens::gui
