#include "app/model/wire/codec.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

model::Command sampleEdit() {
  return model::Edit{.revision = 7,
                     .changed = {{.id = model::NodeId{3},
                                  .name = "größe\xff",
                                  .path = "/a/b.csv",
                                  .parameters = {{"range", {-1.5, nullptr}},
                                                 {"seed", 18'446'744'073'709'551'615U},
                                                 {"on", true}},
                                  .inputs = {{model::dataInput, {model::NodeId{1}, "table"}}},
                                  .cells = std::make_shared<const std::string>("a\tb")}},
                     .dragged = model::NodeId{3}};
}

TEST(Messages, ComeBackAsTheyWereSent) {
  const model::Node sent = std::get<model::Edit>(sampleEdit()).changed.front();
  model::Node received =
      std::get<model::Edit>(model::decodeCommand(model::encode(sampleEdit()))).changed.front();
  EXPECT_EQ(*std::exchange(received.cells, sent.cells), *sent.cells);
  EXPECT_EQ(received, sent);
}

TEST(Messages, AreRefusedIfAnyPartIsMissingOrLeftOver) {
  const std::string bytes = model::encode(sampleEdit());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT(errorOf([&] { model::decodeCommand(bytes.substr(0, size)); }), mentions("damaged")) << size;
  }
  EXPECT_THAT(errorOf([&] { model::decodeCommand(bytes + ' '); }), mentions("damaged"));
}

TEST(Messages, AreNeverTrustedForASize) {
  const std::string bytes = model::encode(sampleEdit());
  int refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string spoilt = bytes;
    spoilt[at] = '\x7f';
    refused += errorOf([&] { model::decodeCommand(spoilt); }) != "no error" ? 1 : 0;
  }
  EXPECT_GT(refused, std::ssize(bytes) / 2);
}

}  // namespace

}  // namespace warplens::test
