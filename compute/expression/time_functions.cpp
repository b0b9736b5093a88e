#include <array>

#include "base/words.hpp"
#include "compute/expression/functions.hpp"
#include "compute/expression/times.hpp"
#include "compute/text/letters.hpp"

namespace warplens::expression {
namespace {

template <Op Part>
Term partOfDay(Call& call) {
  return Term::of(Part, Type::whole, call.localDays(0));
}

template <int Unit, int Cycle>
Term partOfTime(Call& call) {
  Term units = Term::of(Op::floor, Type::whole,
                        Term::of(Op::divide, Type::real, call.localSeconds(0), Term::number(Unit)));
  return Term::of(Op::remainder, Type::whole, std::move(units), Term::number(Cycle));
}

Term truncated(Call& call) {
  const std::string unit = inLowerCase(call.constantText(1));
  if (unit == "minute" || unit == "hour") {
    const std::string timeZone = call[0].timeZone;
    return truncateInZone(call.seconds(0), timeZone, unit == "hour" ? 3600 : 60);
  }
  constexpr auto starts = std::to_array<std::pair<std::string_view, Op>>({{"day", Op::floor},
                                                                          {"week", Op::startOfWeek},
                                                                          {"month", Op::startOfMonth},
                                                                          {"quarter", Op::startOfQuarter},
                                                                          {"year", Op::startOfYear}});
  for (const auto& [name, start] : starts) {
    if (name == unit) return Term::of(start, Type::date, call.localDays(0));
  }
  throw call.plainFault(1,
                        R"(the unit must be "minute", "hour", "day", "week", "month", "quarter" or "year")");
}

Term asDate(Call& call) {
  if (call[0].type != Type::text) return Term::of(Op::floor, Type::date, call.localDays(0));
  return lookUp(call.text(0), Type::date,
                [](std::string_view text) { return parseDate(trimSpaces(text)).value_or(notANumber); });
}

constexpr auto functionsOfTime = std::to_array<Function>({
    {"year", "date", 1, 1, partOfDay<Op::year>},
    {"quarter", "date", 1, 1, partOfDay<Op::quarter>},
    {"month", "date", 1, 1, partOfDay<Op::month>},
    {"week", "date", 1, 1, partOfDay<Op::week>},
    {"day", "date", 1, 1, partOfDay<Op::day>},
    {"weekday", "date", 1, 1, partOfDay<Op::weekday>},
    {"hour", "time", 1, 1, partOfTime<3600, 24>},
    {"minute", "time", 1, 1, partOfTime<60, 60>},
    {"second", "time", 1, 1, partOfTime<1, 60>},
    {"truncate", "time, \"month\"", 2, 2, truncated},
    {"date", "x", 1, 1, asDate},
});

}  // namespace

std::span<const Function> timeFunctions() {
  return functionsOfTime;
}

}  // namespace warplens::expression
