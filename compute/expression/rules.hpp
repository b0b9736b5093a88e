#pragma once

#include <algorithm>

#include "compute/core/array.hpp"
#include "compute/expression/interpreter.hpp"

namespace warplens::expression {

/// A GPU thread keeps its registers in the first-level cache; a CPU's lanes fill its vectors.
inline constexpr int gpuLanes = 4;
inline constexpr int cpuLanes = 128;

/// Gives each row's value, or whether that is true.
struct Evaluation {
  ProgramView program;
  const ArrayView* inputs;
  Index rows;
  double* values;
  std::uint8_t* flags;

  [[nodiscard]] WARPLENS_HD double exact(const Instruction& step, Index row) const {
    Int128 operands[2] = {step.literal, step.literal};
    for (int side = 0; side < 2; ++side) {
      const int input = side == 0 ? step.first : step.second;
      if (input == literalOperand) continue;
      if (!inputs[input].isValid(row)) return notANumber;
      operands[side] = inputs[input].integer(row);
    }
    if (step.op == Op::exactDifference) return static_cast<double>(operands[0] - operands[1]);
    return operands[1] == 0 ? notANumber
                            : static_cast<double>(wrapRemainder(operands[0] % operands[1], operands[1]));
  }
};

template <int Lanes>
struct EvaluateBatch : Evaluation {
  WARPLENS_HD void operator()(Index batch) const {
    const Index first = batch * Lanes;
    // Spare lanes repeat the last row.
    const auto rowOf = [&](int lane) { return std::min(first + lane, rows - 1); };

    Interpreter<Lanes> interpreter;
    interpreter.run(program, [&](const Instruction& step, double* to) {
      if (step.op != Op::load) {
        for (int lane = 0; lane < Lanes; ++lane) {
          to[lane] = step.op == Op::rowNumber ? static_cast<double>(first + lane) : exact(step, rowOf(lane));
        }
        return;
      }
      const ArrayView input = inputs[step.first];
      visitScalar(input.type, [&](auto zero) {
        for (int lane = 0; lane < Lanes; ++lane) {
          const auto stored = static_cast<double>(input.typed<decltype(zero)>()[rowOf(lane)]);
          to[lane] = input.isValid(rowOf(lane)) ? input.rescale(stored) : notANumber;
        }
      });
    });

    for (int lane = 0; lane < Lanes && first + lane < rows; ++lane) {
      if (values != nullptr) {
        values[first + lane] = interpreter.result(lane);
      } else {
        flags[first + lane] = interpreter.result(lane) == 1 ? 1 : 0;
      }
    }
  }
};

/// Eight flags at a time.
struct CountFlags {
  struct Value {
    Index count = 0;

    WARPLENS_HD void merge(const Value& other) { count += other.count; }
  };

  const std::uint64_t* words;

  WARPLENS_HD void operator()(Index i, Value& total) const { total.count += countBits(words[i]); }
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
