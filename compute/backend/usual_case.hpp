// A rule asks at run time for the types of its columns, so that one kernel serves them all. Where that costs
// too much, the rule is compiled a second time, for the case that its `isUsual()` describes.
#pragma once

#include "base/portable.hpp"

namespace warplens {

template <class Rule>
struct Usual : Rule {
  template <class... Extra>
  WARPLENS_HD auto operator()(Index i, Extra&... extra) const {
    if (!Rule::isUsual()) __builtin_unreachable();
    return Rule::operator()(i, extra...);
  }
};

/// Calls `run` with the rule, or with its faster twin.
template <class Rule, class Run>
auto withUsualCase(const Rule& rule, const Run& run) {
  if constexpr (requires { rule.isUsual(); }) {
    if (rule.isUsual()) return run(Usual<Rule>{rule});
  }
  return run(rule);
}

}  // namespace warplens
