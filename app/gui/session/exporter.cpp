#include "app/gui/session/exporter.hpp"

#include "app/io/basics/file_types.hpp"

namespace warplens::gui {
namespace {

QString savingTitle(const std::filesystem::path& path) {
  return Exporter::tr("Saving %1").arg(QString::fromStdString(path.filename()));
}

}  // namespace

// One file never takes the place of another, so each has a channel of its own.
Channel& Exporter::channelFor(const QString& path) {
  auto* channel = new Channel(*jobs_, Channel::Outdated::finishes, this);
  connect(jobs_, &Jobs::activityChanged, channel, [channel] {
    if (!channel->isBusy()) channel->deleteLater();
  });
  connect(channel, &Channel::failed, this, &Exporter::failed);
  connect(channel, &Channel::cancelled, this, [this, path] { emit cancelled(path); });
  return *channel;
}

void Exporter::write(const model::Document& document, const model::Port& port, DataKind kind,
                     const std::filesystem::path& path, bool guardFormulas, bool keepsCrop) {
  if (const io::FileType* type = io::fileTypeOf(path); type != nullptr && type->canWrite(kind)) {
    const auto extension = std::ranges::find_if(
        type->extensions, [&](std::string_view one) { return io::hasExtension(path, one); });
    remember({port, std::string(*extension), !guardFormulas, keepsCrop});
  }
  model::ExportQuery query{.target = port,
                           .path = std::filesystem::absolute(path),
                           .guardFormulas = guardFormulas,
                           .keepsCrop = keepsCrop};
  std::ranges::copy(document.nodes(), std::back_inserter(query.nodes));
  const QString name = QString::fromStdString(path);
  channelFor(name).ask(savingTitle(path), std::move(query),
                       [this, name](std::monostate /*none*/) { emit saved(name); });
}

void Exporter::save(const std::filesystem::path& path, const std::function<void()>& write) {
  const QString name = QString::fromStdString(path);
  const auto work = [write](const std::stop_token& /*stop*/) {
    write();
    return std::monostate();
  };
  channelFor(name).run(LocalLane::files, savingTitle(path), work,
                       [this, name](std::monostate /*none*/) { emit saved(name); });
}

bool Exporter::isSaving() const {
  return std::ranges::any_of(findChildren<Channel*>(), &Channel::isBusy);
}

void Exporter::remember(const model::Export& written) {
  emit session_->editing(false);
  const auto earlier = std::ranges::find_if(exports_, [&](const model::Export& one) {
    return one.port == written.port && one.extension == written.extension;
  });
  (earlier != exports_.end() ? *earlier : exports_.emplace_back()) = written;
}

std::vector<model::Export> Exporter::exports() const {
  std::vector<model::Export> present = exports_;
  std::erase_if(present,
                [this](const model::Export& one) { return !session_->document().shows(one.port.node); });
  return present;
}

}  // namespace warplens::gui
