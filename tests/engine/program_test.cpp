#include "app/model/wire/codec.hpp"
#include "tests/cli/command_line.hpp"

namespace warplens::test {
namespace {

std::string framed(const std::string& bytes, std::uint64_t size) {
  return std::string(reinterpret_cast<const char*>(&size), sizeof(size)) + bytes;
}

std::string framed(const model::Command& command) {
  const std::string bytes = model::encode(command);
  return framed(bytes, bytes.size());
}

Exit serveAfterSettings(const std::string& bytes) {
  const ScratchFolder folder;
  folder.write("commands", framed(model::BackendSettings{"cpu"}) + bytes);
  return runShell(folder, R"-(timeout 60 "$(dirname "$cli")/warplens-engine" <commands)-");
}

TEST(EngineProgram, EndsWithAnErrorAtAMessageThatIsCutOffOversizedOrDamaged) {
  const std::string whole = framed(model::Ask{{}, model::CountSelectionQuery{{}, "x > 1"}});
  for (const auto& [bytes, cause] : {std::pair{whole.substr(0, 3), "cut off"},
                                     {whole.substr(0, whole.size() - 1), "cut off"},
                                     {framed("", std::uint64_t{1} << 50), "limit"},
                                     {framed("\xff\xff", 2), "damaged"}}) {
    const Exit exit = serveAfterSettings(bytes);
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.errors, mentions("warplens-engine: ", cause));
  }
}

TEST(EngineProgram, EndsWithItsInputInTheMiddleOfWork) {
  const model::Node data{.id = model::NodeId{1}, .parameters = {{"kind", "uniform"}, {"rows", 200'000}}};
  const model::Node endless{.id = model::NodeId{2},
                            .analysis = "kmeans",
                            .parameters = {{"k", 40}, {"restarts", 10'000}, {"tolerance", 0}},
                            .inputs = {{model::dataInput, {data.id}}}};
  const ScratchFolder folder;
  folder.write("commands",
               framed(model::BackendSettings{"cpu"}) + framed(model::Edit{.changed = {data, endless}}));
  const Exit exit =
      runShell(folder, R"-((cat commands; sleep 1) | timeout 60 "$(dirname "$cli")/warplens-engine")-");
  EXPECT_EQ(exit.status, 0) << exit.errors;
  EXPECT_THAT(exit.output, mentions("Clusters"));
}

}  // namespace

}  // namespace warplens::test
