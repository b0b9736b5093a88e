#include <array>

#include "base/words.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/expression/functions.hpp"
#include "compute/text/encode.hpp"
#include "compute/text/letters.hpp"

namespace warplens::expression {
namespace {

using Text = std::string_view;

Term testText(Call& call, bool (*test)(Text text, Text part)) {
  const std::string& part = call.constantText(1);
  return lookUp(call.text(0), Type::truth, [&](Text text) { return test(text, part) ? 1.0 : 0.0; });
}

Term length(Call& call) {
  return lookUp(call.text(0), Type::whole, [](Text text) { return static_cast<double>(letterCount(text)); });
}

/// Changes each entry of the dictionary. The results are coded afresh, since some may now be equal or empty.
Term changeText(Call& call, const std::function<std::string(Text)>& change) {
  Term text = call.text(0);
  const Executor host(Device::cpu);
  std::vector<std::string> changed(text.dictionary->size());
  cpu::forChunks(host, std::ssize(changed), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index code = begin; code < end; ++code) changed[code] = change((*text.dictionary)[code]);
  });
  const Column coded = encodeText(host, std::ssize(changed), [&](Index code) { return Text(changed[code]); });
  std::vector<double> newCodes(changed.size());
  for (Index code = 0; code < std::ssize(newCodes); ++code) newCodes[code] = coded.values.view().value(code);
  Term term = lookUp(std::move(text), Type::text, std::move(newCodes));
  term.dictionary = coded.dictionary;
  return term;
}

Term replaced(Call& call) {
  const std::string& part = call.constantText(1);
  const std::string& replacement = call.constantText(2);
  if (part.empty()) throw call.plainFault(1, "the text to replace is empty; ifmissing fills empty cells");
  return changeText(call, [&](Text text) { return replaceAll(text, part, replacement); });
}

constexpr auto functionsOfText = std::to_array<Function>({
    {"length", "text", 1, 1, length},
    {"contains", "text, \"part\"", 2, 2,
     [](Call& call) {
       return testText(call, [](Text text, Text part) { return text.find(part) != Text::npos; });
     }},
    {"startswith", "text, \"part\"", 2, 2,
     [](Call& call) { return testText(call, [](Text text, Text part) { return text.starts_with(part); }); }},
    {"endswith", "text, \"part\"", 2, 2,
     [](Call& call) { return testText(call, [](Text text, Text part) { return text.ends_with(part); }); }},
    {"lower", "text", 1, 1, [](Call& call) { return changeText(call, lowerLetters); }},
    {"upper", "text", 1, 1, [](Call& call) { return changeText(call, upperLetters); }},
    {"trim", "text", 1, 1,
     [](Call& call) { return changeText(call, [](Text text) { return std::string(trimSpaces(text)); }); }},
    {"replace", R"(text, "old", "new")", 3, 3, replaced},
});

}  // namespace

std::span<const Function> textFunctions() {
  return functionsOfText;
}

}  // namespace warplens::expression
