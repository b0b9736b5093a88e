#pragma once

#include <algorithm>

#include "compute/core/batch.hpp"
#include "compute/expression/integer_interpreter.hpp"
#include "compute/expression/interpreter.hpp"

namespace warplens::expression {

/// A GPU thread keeps its registers in the first-level cache; a CPU's lanes fill its vectors.
inline constexpr int gpuLanes = batchSize;
inline constexpr int cpuLanes = 128;

/// Gives each row's value, or whether that is true.
struct Evaluation {
  ProgramView program;
  const ArrayView* inputs;
  Index rows;
  /// It is the number of the first of these rows among those of all ranks.
  Index firstRow;
  double* values;
  /// Eight to a word.
  std::uint64_t* flags;
};

template <int Lanes>
struct EvaluateLanes : Evaluation {
  WARPLENS_HD void operator()(Index number) const {
    const Index first = number * Lanes;
    Interpreter<Lanes> interpreter;
    interpreter.run(program, [&](const Instruction& step, double* to) { read(step, first, to); });

    for (int lane = 0; lane < Lanes && first + lane < rows; lane += batchSize) {
      const Index batch = (first + lane) / batchSize;
      Batch<double> results;
      RowBits holds = 0;
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) {
        results[row] = interpreter.result(lane + row);
        holds |= (results[row] == 1 ? 1U : 0U) << row;
      }
      if (values != nullptr) {
        storePacket(values, batch, rows, results);
      } else {
        flags[batch] = flagsOfBits(holds & rowsOf(batch, rows));
      }
    }
  }

  WARPLENS_HD void read(const Instruction& step, Index first, double* to) const {
    if (step.op == Op::rowNumber) {
      for (int lane = 0; lane < Lanes; ++lane) to[lane] = static_cast<double>(firstRow + first + lane);
      return;
    }
    const ArrayView input = inputs[step.first];
    for (int lane = 0; lane < Lanes; lane += batchSize) {
      const Batch<double> loaded = valueBatch(input, (first + lane) / batchSize);
      WARPLENS_UNROLL
      for (int row = 0; row < batchSize; ++row) to[lane + row] = loaded[row];
    }
  }
};

/// Does the same for eight rows, where a float64 would round some whole number. Given `integers`, it stores
/// the low 64 bits of each result there instead, and tells which type holds them.
struct EvaluateIntegers : Evaluation {
  struct Value {
    bool fitsSigned = true;
    bool fitsUnsigned = true;
    bool hasMissing = false;

    WARPLENS_HD void merge(const Value& other) {
      fitsSigned = fitsSigned && other.fitsSigned;
      fitsUnsigned = fitsUnsigned && other.fitsUnsigned;
      hasMissing = hasMissing || other.hasMissing;
    }
  };

  std::uint64_t* integers = nullptr;
  std::uint8_t* validBits = nullptr;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    IntegerInterpreter interpreter;
    RowBits holds = 0;
    RowBits valid = 0;
    for (Index row = batch * batchSize; row < std::min(rows, (batch + 1) * batchSize); ++row) {
      interpreter.run(program, inputs, row, firstRow);
      const bool isMissing = std::isnan(interpreter.result());
      holds |= (interpreter.result() == 1 ? 1U : 0U) << row % batchSize;
      valid |= (isMissing ? 0U : 1U) << row % batchSize;
      if (values != nullptr) values[row] = interpreter.result();
      if (integers == nullptr) continue;
      const auto [isExact, value] = interpreter.integerResult();
      integers[row] = static_cast<std::uint64_t>(value);
      total.merge({isMissing || (isExact && value == static_cast<std::int64_t>(value)),
                   isMissing || (isExact && value == Int128{integers[row]}), isMissing});
    }
    if (flags != nullptr) flags[batch] = flagsOfBits(holds);
    if (validBits != nullptr) validBits[batch] = static_cast<std::uint8_t>(valid);
  }
};

/// Stores eight values as integers, with their validity bits.
struct StoreAsIntegers {
  const double* values;
  Index rows;
  double scale;
  ScalarType type;
  void* to;
  std::uint8_t* validBits;

  WARPLENS_HD void operator()(Index byte) const {
    validBits[byte] = packValidByte(byte, rows, [&](Index row) {
      const bool valid = !std::isnan(values[row]);
      visitScalar(type, [&](auto zero) {
        static_cast<decltype(zero)*>(to)[row] =
            valid ? static_cast<decltype(zero)>(std::rint(values[row] * scale)) : zero;
      });
      return valid;
    });
  }
};

}  // namespace warplens::expression
