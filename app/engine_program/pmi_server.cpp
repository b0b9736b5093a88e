#include "app/engine_program/pmi_server.hpp"

#include <poll.h>
#include <unistd.h>

#include <format>
#include <random>
#include <sstream>

#include "app/remote/link/stream.hpp"

namespace warplens::engine {
namespace {

constexpr std::size_t longestRequest = 2048;

std::map<std::string, std::string> parseRequest(const std::string& line) {
  std::map<std::string, std::string> request;
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    request[word.substr(0, equals)] = word.substr(equals + 1);
  }
  return request;
}

}  // namespace

PmiServer::PmiServer(std::vector<remote::Descriptor> sockets)
    : sockets_(std::move(sockets)),
      jobName_(std::format("warplens_{}_{}", getpid(), std::random_device()())) {
  // This says that one machine has all the ranks.
  store_["PMI_process_mapping"] = std::format("(vector,(0,1,{}))", sockets_.size());
}

std::optional<PmiServer::Fault> PmiServer::serve() {
  std::vector<pollfd> watched(sockets_.size());
  for (std::size_t rank = 0; rank < watched.size(); ++rank) watched[rank] = {sockets_[rank].get(), POLLIN, 0};
  for (std::size_t running = watched.size(); running > 0;) {
    if (poll(watched.data(), watched.size(), -1) <= 0) continue;
    for (int rank = 0; rank < std::ssize(watched); ++rank) {
      if (watched[rank].revents == 0) continue;
      const std::optional<std::string> line = remote::Stream(watched[rank].fd, -1).readLine(longestRequest);
      if (!line) return Fault{rank};
      Request request = parseRequest(*line);
      if (request["cmd"] == "abort") return Fault{rank, std::stoi(request["exitcode"])};
      answer(rank, request);
      if (request["cmd"] != "finalize") continue;
      watched[rank].fd = -1;
      --running;
    }
  }
  return std::nullopt;
}

void PmiServer::answer(int rank, Request& request) {
  static const std::map<std::string, std::string> fixedReplies{
      {"init", "response_to_init rc=0 pmi_version=1 pmi_subversion=1"},
      {"get_maxes", "maxes rc=0 kvsname_max=256 keylen_max=64 vallen_max=1024"},
      {"get_appnum", "appnum rc=0 appnum=0"},
      {"finalize", "finalize_ack rc=0"}};
  const std::string& command = request["cmd"];
  if (command == "put") {
    store_[request["key"]] = request["value"];
    reply(rank, "put_result rc=0");
  } else if (command == "get_my_kvsname") {
    reply(rank, "my_kvsname rc=0 kvsname=" + jobName_);
  } else if (command == "get") {
    const auto found = store_.find(request["key"]);
    reply(rank, found != store_.end() ? "get_result rc=0 value=" + found->second : "get_result rc=1");
  } else if (command == "barrier_in") {
    atBarrier_.push_back(rank);
    if (atBarrier_.size() < sockets_.size()) return;
    for (const int waiting : std::exchange(atBarrier_, {})) reply(waiting, "barrier_out");
  } else if (fixedReplies.contains(command)) {
    reply(rank, fixedReplies.at(command));
  } else {
    throw Error("MPI made a request that WarpLens does not know: " + command);
  }
}

void PmiServer::reply(int rank, const std::string& line) const {
  // If the rank has gone, the next read from it tells.
  std::ignore = remote::Stream(-1, sockets_[rank].get()).write("cmd=" + line + '\n');
}

}  // namespace warplens::engine
