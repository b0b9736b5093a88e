#pragma once

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// It chooses how coarse a view's pictures must be for a drag to stay quick over a slow link, and asks for
/// the exact one when the mouse rests. With a local engine, all are exact.
class Coarseness : public QObject {
  Q_OBJECT

 public:
  struct Choice {
    /// One pixel stands for this many along each side.
    int stride = 1;
    bool isOfDrag = false;
  };

  /// A picture of a drag may take that long on the wire of a near server.
  Coarseness(Jobs& jobs, std::chrono::milliseconds allowed);

  /// It is called for each picture that is asked for.
  Choice choose();
  /// It is called while the answer to that is being delivered.
  void learn(Choice choice);

 signals:
  /// The view is to ask for its picture again.
  void exactWanted();

 private:
  void askForExact();

  Jobs* jobs_;
  std::chrono::duration<double> allowed_;
  int stride_ = 1;
  /// The last picture of a drag would just have fitted with this stride.
  double needed_ = 0;
  bool isCoarse_ = false;
  bool wantsExact_ = false;
  QElapsedTimer sinceBusy_;
  QTimer rest_;
};

}  // namespace warplens::gui
