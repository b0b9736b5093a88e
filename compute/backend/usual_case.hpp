// A rule asks at run time for the types of its columns, so that one kernel serves them all. Where that costs
// too much, the rule is compiled again with some of its fields as constants. Its `usualCase(expect)` names
// them, by calling `expect(field, value)` for each. A `wideCase` does the same for numbers of 64 bits.
#pragma once

#include "base/portable.hpp"

namespace warplens {

template <class Rule, bool IsWide>
struct FixedCase : Rule {
  [[nodiscard]] static bool holdsFor(Rule rule) {
    bool holds = true;
    describe(rule, [&](const auto& field, auto value) { holds = holds && field == value; });
    return holds;
  }

  /// The fields are assigned, since a compiler that is only told their values may forget them.
  template <class... Extra>
  WARPLENS_HD auto operator()(Index i, Extra&... extra) const {
    Rule rule = static_cast<const Rule&>(*this);
    describe(rule, [](auto& field, auto value) { field = value; });
    return rule(i, extra...);
  }

 private:
  template <class Expect>
  WARPLENS_HD static void describe(Rule& rule, const Expect& expect) {
    if constexpr (IsWide) {
      rule.wideCase(expect);
    } else {
      rule.usualCase(expect);
    }
  }
};

template <class Rule>
using Usual = FixedCase<Rule, false>;

template <class Rule>
using Wide = FixedCase<Rule, true>;

/// Calls `run` with the rule, or with a faster twin.
template <class Rule, class Run>
auto withUsualCase(const Rule& rule, const Run& run) {
  const auto ignore = [](auto&, auto) {};
  if constexpr (requires(Rule copy) { copy.usualCase(ignore); }) {
    if (Usual<Rule>::holdsFor(rule)) return run(Usual<Rule>{rule});
  }
  if constexpr (requires(Rule copy) { copy.wideCase(ignore); }) {
    if (Wide<Rule>::holdsFor(rule)) return run(Wide<Rule>{rule});
  }
  return run(rule);
}

}  // namespace warplens
