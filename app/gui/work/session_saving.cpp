// The part of the session that writes files.
#include "app/gui/work/session.hpp"

namespace warplens::gui {
namespace {

constexpr const char* saveChannelName = "save";

}  // namespace

bool Session::isSaving() const {
  return std::ranges::any_of(findChildren<Channel*>(saveChannelName), &Channel::isBusy);
}

void Session::save(const std::filesystem::path& path, std::function<void(const Executor&)> write) {
  Channel* channel = oneOffChannel();
  channel->setObjectName(saveChannelName);
  connect(channel, &Channel::failed, this, &Session::failed);
  connect(channel, &Channel::cancelled, this,
          [this, path] { emit saveCancelled(QString::fromStdString(path)); });
  channel->submit(tr("Saving %1").arg(QString::fromStdString(path.filename())),
                  [this, path, write = std::move(write)](const Executor& executor,
                                                         const Job::Offer& /*offer*/) -> Delivery {
                    write(executor);
                    return [this, path] { emit saved(QString::fromStdString(path)); };
                  });
}

void Session::noteExport(const project::Export& written) {
  emit editing(false);
  const auto earlier = std::ranges::find_if(exports_, [&](const project::Export& one) {
    return one.product == written.product && one.extension == written.extension;
  });
  (earlier != exports_.end() ? *earlier : exports_.emplace_back()) = written;
}

std::vector<project::Export> Session::exports() const {
  std::vector<project::Export> present = exports_;
  std::erase_if(present, [this](const project::Export& one) {
    return !document_.has(one.product.source) || (one.product.step && !document_.has(*one.product.step));
  });
  return present;
}

}  // namespace warplens::gui
