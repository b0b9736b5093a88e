#include "app/project/field.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/sources.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using project::Field;
using project::FieldKind;
using project::Json;

TEST(Fields, AreCompletedInOneOrder) {
  const auto& fields = project::findAnalysis("hysteresis").fields;
  EXPECT_EQ(project::validate(fields, {{"high", 2}, {"low", 1}}).dump(),
            R"({"low":1,"high":2,"dark":false,"mode":"connected","connectivity":6,"seed":0,"min-voxels":1,)"
            R"("drop-border":false,"keep-largest":false,"fill-holes":false})");
}

TEST(Fields, RefuseWhatDoesNotFitAndNameTheField) {
  const auto refusal = [](const Json& values) {
    return errorOf([&] { project::validate(project::findAnalysis("kmeans").fields, values); });
  };
  EXPECT_THAT(refusal(Json::object()), mentions("[k]", "needs a value"));
  EXPECT_THAT(refusal({{"k", 0}}), mentions("[k]", "from 1 to 100,000"));
  EXPECT_THAT(refusal({{"k", 2.5}}), mentions("[k]", "whole number"));
  EXPECT_THAT(refusal({{"k", 2}, {"init", "random"}}), mentions("[init]", "kmeans++ | maxmin"));
  EXPECT_THAT(refusal({{"k", 2}, {"colour", 1}}), mentions("[colour]"));
}

TEST(Fields, AreParsedAsTyped) {
  const Field integer{.id = "n", .kind = FieldKind::integer};
  const Field range{.id = "range", .kind = FieldKind::number, .count = 2};
  const Field columns{.id = "columns", .kind = FieldKind::column, .count = Field::anyCount};
  EXPECT_EQ(project::parseField(integer, "1e9"), 1'000'000'000);
  EXPECT_EQ(project::parseField(integer, "18446744073709551615"), 18'446'744'073'709'551'615U);
  EXPECT_EQ(project::parseField(range, "-1.5,2"), Json({-1.5, 2}));
  EXPECT_EQ(project::parseField(columns, R"(12,"a, b")"), Json::array({"12", "a, b"}));
  for (const char* text : {"1,500", "ten", ""}) EXPECT_THROW(project::parseField(integer, text), UsageError);
  for (const char* text : {"1", "1,2,3", "1,nan"}) EXPECT_THROW(project::parseField(range, text), UsageError);
}

TEST(Fields, AllHaveALabelAndHelpAndAFallbackThatFits) {
  std::vector<Field> fields(project::fileFields().begin(), project::fileFields().end());
  std::ranges::copy(project::generatorFields(), std::back_inserter(fields));
  for (const project::Analysis& analysis : project::catalogue()) {
    std::ranges::copy(analysis.fields, std::back_inserter(fields));
  }
  for (const Field& field : fields) {
    EXPECT_FALSE(field.label.empty() || field.help.empty()) << field.id;
    if (field.required) continue;
    EXPECT_EQ(project::validate({&field, 1}, Json::object())[field.id], field.fallback);
  }
}

}  // namespace
}  // namespace warplens::test
