#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <mutex>

namespace warplens::gui {

/// A delivery is made on another thread, and run on the UI thread.
using Delivery = std::function<void()>;

/// It runs deliveries in order, while it lives. Qt's own queue would do, but ThreadSanitizer cannot see its
/// lock.
class Mailbox : public QObject {
 public:
  /// Any thread may call it.
  void post(Delivery delivery) {
    {
      const std::scoped_lock lock(mutex_);
      deliveries_.push_back(std::move(delivery));
    }
    QMetaObject::invokeMethod(this, &Mailbox::deliverNext, Qt::QueuedConnection);
  }

 private:
  void deliverNext() {
    std::unique_lock lock(mutex_);
    const Delivery delivery = std::move(deliveries_.front());
    deliveries_.pop_front();
    lock.unlock();
    delivery();
  }

  std::mutex mutex_;
  std::deque<Delivery> deliveries_;
};

}  // namespace warplens::gui
