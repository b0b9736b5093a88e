#pragma once

#include <random>

#include "app/gui/shell/main_window.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::test {

/// Does one thing after another to the window, and never waits for the last to finish.
class RandomUser {
 public:
  RandomUser(gui::MainWindow& window, gui::Workspace& workspace, const ScratchFolder& folder, int seed);

  void act();
  /// What it has done since the call before.
  std::string takeLog() { return std::exchange(log_, {}); }

 private:
  struct Action {
    const char* name;
    int weight;
    /// It is passed over while no tab is up.
    bool needsTab;
    void (RandomUser::*run)();
  };

  int below(Index count) { return std::uniform_int_distribution(0, static_cast<int>(count) - 1)(engine_); }
  template <class List>
  auto anyOf(const List& list) {
    return list[below(std::ssize(list))];
  }
  [[nodiscard]] gui::NodeId source() const { return workspace_->current(); }

  void open();
  void close() { window_->closeCurrent(); }
  void switchTab();
  void dragInView();
  void analyse();
  void changeParameter();
  /// Gives null for a field that is left alone. The table is null on a volume.
  model::Json valueFor(const model::Field& field, const gui::LiveTable* table);
  void reworkSteps();
  void rewire(const model::Node& step);
  void removeStep();
  void select();
  void openSelection();
  void cancel() { workspace_->jobs().cancelAll(); }
  void undo() { workspace_->session().undo(); }
  void redo() { workspace_->session().redo(); }
  void killEngine();
  void saveAndReopen();
  /// Steps that need much setting up, such as a join, seldom come about by chance.
  void openEveryStep() { workspace_->setProject(model::readProject(everyStep_)); }

  gui::MainWindow* window_;
  gui::Workspace* workspace_;
  const ScratchFolder* folder_;
  std::filesystem::path everyStep_;
  std::mt19937 engine_;
  std::string log_;
};

}  // namespace warplens::test
