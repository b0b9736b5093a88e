// For libFuzzer. An input is what a server might send: a message, or the packets of one. The decoder may
// refuse it, but must not crash, hang or allocate on its word, and what it accepts must be safe to draw.
#include <format>
#include <fstream>

#include "app/model/coarse_slices.hpp"
#include "app/model/wire/codec.hpp"
#include "app/remote/link/packets.hpp"
#include "tests/support/sample_events.hpp"

namespace warplens::test {
namespace {

enum class Input : std::uint8_t { event, command, invocationEvent, packets };

void decodeAndUse(std::string_view bytes) {
  const model::Event event = model::decodeEvent(bytes);
  model::decodeEvent(model::encode(event));
  const auto* reply = std::get_if<model::Reply>(&event);
  const auto* answer = reply != nullptr ? std::get_if<model::Answer>(&reply->outcome) : nullptr;
  if (const auto* slice = std::get_if<model::AnswerTo<model::SliceQuery>>(answer)) {
    const std::optional<model::SliceAnswer> whole = atFullSize(slice->value, {3, 2});
    if (whole && !whole->values.empty() && whole->values.size() != 6) std::abort();
  }
}

/// Each packet follows a byte with its length.
void unpack(std::string_view bytes) {
  for (remote::Unpacker unpacker; !bytes.empty();) {
    const std::string_view frame = bytes.substr(1, static_cast<std::uint8_t>(bytes.front()));
    bytes.remove_prefix(1 + frame.size());
    if (const auto message = unpacker.take(remote::Packet::from(frame))) decodeAndUse(*message);
  }
}

std::string packed(remote::PacketKind kind, std::string_view body = {}) {
  const std::string frame = remote::Packet{kind, body}.frame();
  return static_cast<char>(frame.size()) + frame;
}

}  // namespace

/// Seeds the corpus, which is the last argument.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::filesystem::path corpus = (*argv)[*argc - 1];
  int number = 0;
  const auto seed = [&](Input input, const std::string& bytes) {
    if (is_directory(corpus))
      std::ofstream(corpus / std::format("seed-{}", number++)) << static_cast<char>(input) << bytes;
  };
  for (const model::Event& event : sampleEvents()) {
    using enum remote::PacketKind;
    const std::string compressed = remote::compress(model::encode(event));
    seed(Input::event, model::encode(event));
    seed(Input::packets, packed(message, compressed));
    seed(Input::packets,
         packed(piece, compressed.substr(0, 9)) + packed(piece, compressed.substr(9)) + packed(end));
  }
  seed(Input::command, model::encode(model::Edit{.changed = {{.name = "a", .parameters = {{"k", 2}}}}}));
  seed(Input::invocationEvent, model::encodeInvocationEvent(model::InvocationEnd{0, "{}"}));
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 1) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  try {
    switch (static_cast<Input>(data[0] % 4)) {
      case Input::event: decodeAndUse(bytes); break;
      case Input::command: model::decodeCommand(bytes); break;
      case Input::invocationEvent: model::decodeInvocationEvent(bytes); break;
      case Input::packets: unpack(bytes); break;
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}

}  // namespace warplens::test
