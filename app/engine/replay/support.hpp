// What a replay and a batch both use to name their results and to tell of what went wrong.
#pragma once

#include <format>

#include "app/engine/graph/input_failure.hpp"
#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// Runs `work`, and adds its error to `errors` unless it is there already. Gives whether it succeeded.
inline bool attempt(std::vector<std::string>& errors, const std::string& subject,
                    const std::function<void()>& work) {
  std::string message;
  try {
    work();
    return true;
  } catch (const InputFailure& failure) {
    message = failure.cause();
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = "there is not enough memory";
  }
  const auto isSame = [&](const std::string& earlier) { return earlier.ends_with(message); };
  if (std::ranges::none_of(errors, isSame))
    errors.push_back(subject.empty() ? message : subject + ": " + message);
  return false;
}

/// Does the same for work that may fail on only some ranks.
inline bool attempt(const Shards& shards, std::vector<std::string>& errors, const std::string& subject,
                    const std::function<void()>& work) {
  return attempt(errors, subject, [&] { shards.together(work); });
}

inline void appendOnce(std::vector<std::string>& texts, const std::string& text) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(text);
}

/// Gives the first of "wanted", "wanted-2", "wanted-3" and so on that is not taken.
inline std::string numberedIf(const std::string& wanted,
                              const std::function<bool(const std::string&)>& isTaken, char joint = '-') {
  std::string name = wanted;
  for (int copy = 2; isTaken(name); ++copy) name = std::format("{}{}{}", wanted, joint, copy);
  return name;
}

}  // namespace warplens::engine
