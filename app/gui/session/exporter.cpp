#include "app/gui/session/exporter.hpp"

#include "app/gui/jobs/transfers.hpp"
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

void Exporter::write(const model::Document& document, DataKind kind, model::ExportQuery query,
                     Destination destination) {
  const std::filesystem::path path = query.path;
  if (const io::FileType* type = io::fileTypeOf(path); type != nullptr && type->canWrite(kind)) {
    const auto extension = std::ranges::find_if(
        type->extensions, [&](std::string_view one) { return io::hasExtension(path, one); });
    remember({query.target, std::string(*extension), !query.guardFormulas, query.keepsCrop});
  }
  query.path = std::filesystem::absolute(path);
  std::ranges::copy(document.nodes(), std::back_inserter(query.nodes));
  const QString name = QString::fromStdString(path);
  const auto tell = [this, name](std::monostate /*none*/) { emit saved(name); };
  Channel& channel = channelFor(name);
  // On another machine, its paths would be those of other files.
  connect(&jobs_->engine(), &EngineLink::hostChanged, &channel, [&channel] {
    if (!channel.isBusy()) return;
    channel.invalidate();
    emit channel.cancelled();
  });
  // The steps would be applied to their own result.
  if (destination == Destination::input) {
    channel.neverRepeat({path.string() + " may or may not have been replaced, since the engine was lost; "
                                         "look at it before you export again"});
  }
  if (destination != Destination::thisComputer) {
    channel.ask(savingTitle(path), std::move(query), tell);
    return;
  }
  const auto fetch = [query](const Conversation& server) {
    exportHere(query, server);
    return std::monostate();
  };
  channel.converse(savingTitle(path), fetch, tell);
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
