#include "app/gui/jobs/coarseness.hpp"

#include <QGuiApplication>

namespace warplens::gui {
namespace {

/// A finer picture is tried only with this much to spare, so that a drag does not flicker between two.
constexpr double spare = 1.3;

}  // namespace

Coarseness::Coarseness(Jobs& jobs, std::chrono::milliseconds allowed) : jobs_(&jobs), allowed_(allowed) {
  rest_.setSingleShot(true);
  rest_.setInterval(200);
  connect(&rest_, &QTimer::timeout, this, &Coarseness::askForExact);
  connect(&jobs, &Jobs::paused, this, [this] {
    if (needed_ * spare < 1) stride_ = 1;
    askForExact();
  });
}

Coarseness::Choice Coarseness::choose() {
  // The wheel and the keys have no button, so their drag is told by its pace.
  const bool isQuick = sinceBusy_.isValid() && sinceBusy_.elapsed() < 100;
  const bool isOfDrag = !wantsExact_ && (isQuick || QGuiApplication::mouseButtons() != Qt::NoButton);
  const Choice choice{isOfDrag && jobs_->engine().remote().isUsed() ? stride_ : 1, isOfDrag};
  sinceBusy_.start();
  rest_.stop();
  isCoarse_ = choice.stride > 1;
  if (isCoarse_) jobs_->awaitPause();
  return choice;
}

void Coarseness::learn(Choice choice) {
  if (isCoarse_) {
    rest_.start();
    jobs_->awaitPause();
  }
  sinceBusy_.start();
  if (!choice.isOfDrag) return;
  const remote::Traffic traffic = jobs_->engine().traffic();
  // Beside a long round trip, a few milliseconds more are not felt. And a picture must still show something.
  const double patience = std::max(1.0, traffic.roundTripMilliseconds.value_or(0) / 25);
  const double allowedBytes = std::max(12'000.0, traffic.bytesPerSecond * allowed_.count() * patience);
  needed_ = choice.stride * std::sqrt(static_cast<double>(traffic.latestMessageBytes) / allowedBytes);
  const auto strideFor = [](double need) {
    return static_cast<int>(std::min<double>(std::ceil(need), model::mostStride));
  };
  // An exact slice has labels too, so a coarse one does not tell whether that would fit.
  stride_ = std::max(strideFor(needed_), std::min(stride_, std::max(2, strideFor(needed_ * spare))));
}

void Coarseness::askForExact() {
  if (!std::exchange(isCoarse_, false)) return;
  wantsExact_ = true;
  emit exactWanted();
  wantsExact_ = false;
}

}  // namespace warplens::gui
