#include "app/model/remote.hpp"

#include "base/error.hpp"

namespace warplens::model {
namespace {

bool isPlainHost(std::string_view host) {
  const auto isPlain = [](char letter) {
    return (letter > 0 && std::isalnum(letter) != 0) ||
           std::string_view("._-@:/[]%+").find(letter) != std::string_view::npos;
  };
  const auto has = [host](std::string_view part) { return host.find(part) != std::string_view::npos; };
  return std::ranges::all_of(host, isPlain) && !host.starts_with('-') && !has("@-") && !has("/-");
}

}  // namespace

std::span<const Field> remoteFields() {
  static const std::vector<Field> fields{
      {.id = "remote",
       .label = "Server",
       .help = "Compute on this server, through ssh; paths are then the server's",
       .kind = FieldKind::text},
      {.id = "shards",
       .label = "Shards",
       .help = "Share the data among this many processes, each with a GPU or a part of the CPU; 1 by default",
       .kind = FieldKind::integer,
       .min = 1,
       .max = Remote::mostShards},
      {.id = "launcher",
       .label = "Launcher",
       .help = "Start the engine or its shards through this command, such as 'srun --gpus 1'",
       .kind = FieldKind::text}};
  return fields;
}

void requirePlain(const Remote& remote) {
  constexpr std::size_t longest = 1000;
  if (remote.host.size() > longest || !isPlainHost(remote.host))
    throw UsageError("remote", "the server must be a host's name, such as gpu1 or ada@gpu1.example.org");
  if (remote.shards < 1 || remote.shards > Remote::mostShards)
    throw UsageError("shards", "there must be from 1 to 1,024 shards");
  // The user is shown a project's launcher before it runs, so no part of it may be hidden.
  if (remote.launcher.size() > longest ||
      std::ranges::any_of(remote.launcher, [](unsigned char byte) { return std::iscntrl(byte) != 0; }))
    throw UsageError("launcher", "the launcher must be one line of at most 1,000 characters");
}

Remote Remote::from(const Json& values) {
  const Remote remote{values.value("remote", Json()).is_string() ? values["remote"] : "",
                      values.value("launcher", Json()).is_string() ? values["launcher"] : "",
                      values.value("shards", Json()).is_number_integer() ? values["shards"].get<int>() : 1};
  // A script's variable that is not set must not make it work on this computer's files.
  if (values.value("remote", Json()).is_string() && remote.host.empty())
    throw UsageError("remote", "the server's name is empty");
  requirePlain(remote);
  return remote;
}

}  // namespace warplens::model
