#pragma once

#include "app/remote/link/transport.hpp"
#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// Only the first rank has a link. Every rank receives what comes over that, and what the others send is
/// dropped.
class SharedTransport : public remote::Transport {
 public:
  /// `link` is null but on the first rank. The shards are for the thread that receives.
  SharedTransport(std::unique_ptr<Transport> link, Shards shards)
      : link_(std::move(link)), shards_(std::move(shards)) {}

  void send(std::string_view message) override {
    if (link_) link_->send(message);
  }
  void sendInBackground(std::uint64_t tag, std::string_view message) override {
    if (link_) link_->sendInBackground(tag, message);
  }
  bool withdraw(std::uint64_t tag) override { return link_ && link_->withdraw(tag); }

  std::optional<std::string_view> receive() override {
    std::exception_ptr fault;
    try {
      latest_ = link_ ? link_->receive() : std::nullopt;
    } catch (const Error&) {
      fault = std::current_exception();
      latest_.reset();  // To the other ranks, this is a plain end.
    }
    latest_ = shards_.broadcast(std::move(latest_));
    if (fault) std::rethrow_exception(fault);
    return latest_;
  }

 private:
  std::unique_ptr<Transport> link_;
  Shards shards_;
  std::optional<std::string> latest_;
};

}  // namespace warplens::engine
