#include "compute/summary/fingerprint.hpp"

#include <format>

#include "compute/backend/loops.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/shards/stretches.hpp"
#include "compute/summary/fingerprint_rules.hpp"

namespace warplens {
namespace {

std::uint64_t hashValues(const Executor& executor, const Array& array) {
  summary::HashValues::Value own;
  forAlignedStretches(executor, {{{.values = array}}}, batchSize, [&](const Table& stretch, Index first) {
    own.merge(reduce(executor.alone(), batchesOf(stretch.rows()),
                     summary::HashValues{stretch.columns.front().values.view(), first / batchSize}));
  });
  return executor.shards().merged(own).sum;
}

class Digest {
 public:
  void addWord(std::uint64_t word) { state_ = stir(state_, word); }
  void addNumber(double number) { addWord(std::bit_cast<std::uint64_t>(number + 0)); }

  void addText(std::string_view text) {
    addWord(text.size());
    for (const char byte : text) addWord(static_cast<unsigned char>(byte));
  }

  void addArray(const Executor& executor, const Array& array) {
    addWord(totalSize(executor, array));
    addNumber(array.rescale().slope);
    addNumber(array.rescale().intercept);
    addWord(hashValues(executor, array));
  }

  [[nodiscard]] std::string text() const { return std::format("{:016x}", state_); }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace

std::string fingerprint(const Executor& executor, const Dataset& data) {
  Digest digest;
  if (const auto* volume = std::get_if<Volume>(&data)) {
    for (const Index size : volume->shape) digest.addWord(size);
    // As floats, since a reader's last digits may differ between releases of its library.
    for (const double step : volume->geometry.spacing) digest.addNumber(static_cast<float>(step));
    digest.addArray(executor, volume->values);
    return digest.text();
  }
  for (const Column& column : std::get<Table>(data).columns) {
    digest.addText(column.name);
    digest.addArray(executor, column.values);
    if (!column.dictionary) continue;
    for (const std::string_view text : *column.dictionary) digest.addText(text);
  }
  return digest.text();
}

}  // namespace warplens
