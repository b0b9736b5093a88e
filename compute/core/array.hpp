#pragma once

#include <atomic>
#include <cmath>
#include <memory>
#include <mutex>
#include <optional>

#include "base/scalar_type.hpp"
#include "compute/core/buffer.hpp"

namespace warplens {

/// From a stored number to the value it stands for, so that a scaled uint8 scan stays one byte a voxel.
struct Rescale {
  double slope = 1;
  double intercept = 0;

  WARPLENS_HD double operator()(double stored) const { return stored * slope + intercept; }
  bool operator==(const Rescale&) const = default;
};

template <class T>
WARPLENS_HD bool isNan(T number) {
  if constexpr (std::is_floating_point_v<T>) return std::isnan(number);
  return false;
}

/// An Array as a rule sees it: no ownership, and valid only on the array's device.
/// The type is switched on for each element. That branch is uniform and costs little beside the load,
/// and it spares a kernel for each combination of types. Hot loops take `typed<T>()` instead.
struct ArrayView {
  const void* data = nullptr;
  const std::uint8_t* validBits = nullptr;
  Index size = 0;
  ScalarType type = ScalarType::float64;
  Rescale rescale;

  template <class T>
  [[nodiscard]] WARPLENS_HD const T* typed() const {
    return static_cast<const T*>(data);
  }

  /// For a rule's usual case, which has this type and no missing integer; see usual_case.hpp.
  WARPLENS_HD void expectPlain(ScalarType wanted, const auto& expect) {
    expect(type, wanted);
    expect(validBits, nullptr);
  }

  /// False for a missing integer. A missing float is a NaN instead, and counts as valid here.
  [[nodiscard]] WARPLENS_HD bool isValid(Index i) const {
    return validBits == nullptr || ((validBits[i / 8] >> (i % 8)) & 1) != 0;
  }

  [[nodiscard]] WARPLENS_HD bool isMissing(Index i) const {
    return isFloat(type) ? std::isnan(stored<double>(i)) : !isValid(i);
  }

  template <class As>
  [[nodiscard]] WARPLENS_HD As stored(Index i) const {
    return visitScalar(type, [&](auto zero) { return static_cast<As>(typed<decltype(zero)>()[i]); });
  }

  /// The true value, or NaN if it is missing.
  [[nodiscard]] WARPLENS_HD double value(Index i) const {
    return isValid(i) ? rescale(stored<double>(i)) : notANumber;
  }

  /// The stored number with no rounding. It must be whole and fit 64 bits.
  [[nodiscard]] WARPLENS_HD Int128 integer(Index i) const {
    if (type == ScalarType::uint64) return typed<std::uint64_t>()[i];
    return stored<std::int64_t>(i);
  }
};

/// Where a rule puts the numbers of a new array, whose type is known only at run time.
struct ArrayWriter {
  void* data = nullptr;
  ScalarType type = ScalarType::float64;

  /// The number must fit the type.
  template <class Number>
  WARPLENS_HD void set(Index i, Number number) const {
    visitScalar(type, [&](auto zero) {
      static_cast<decltype(zero)*>(data)[i] = static_cast<decltype(zero)>(number);
    });
  }
};

/// What one pass over an array tells. The extremes and the mean are those of the finite values.
struct Summary {
  Index finite = 0;
  Index infinite = 0;
  Index missing = 0;
  double min = notANumber;
  double max = notANumber;
  double mean = notANumber;
  /// Every stored number is an exact integer, and these are its extremes.
  bool whole = false;
  Int128 storedMin = 0;
  Int128 storedMax = 0;
};

/// Immutable numbers of one type on one device: the body of a column or a volume. Copies are cheap.
class Array {
 public:
  /// Filled by `summarize`. Copies share it, since the numbers never change.
  struct SummaryCache {
    std::mutex mutex;
    /// The first is of this rank's elements alone, and the second of those of all ranks.
    std::optional<Summary> own;
    std::optional<Summary> sharded;
  };

  Array() = default;

  /// `validBits` has a bit for each element, lowest first, or is empty if no integer is missing.
  Array(ScalarType type, Buffer<std::byte> bytes, Buffer<std::uint8_t> validBits = {}, Rescale rescale = {})
      : type_(type), bytes_(std::move(bytes)), validBits_(std::move(validBits)), rescale_(rescale) {}

  template <class T>
  explicit Array(const Buffer<T>& values, Buffer<std::uint8_t> validBits = {}, Rescale rescale = {})
      : Array(scalarTypeOf<T>(), values.template as<std::byte>(), std::move(validBits), rescale) {}

  [[nodiscard]] ScalarType type() const { return type_; }
  [[nodiscard]] Index size() const { return bytes_.size() / sizeOf(type_); }
  [[nodiscard]] Device device() const { return bytes_.device(); }
  [[nodiscard]] const Buffer<std::byte>& bytes() const { return bytes_; }
  [[nodiscard]] const Buffer<std::uint8_t>& validBits() const { return validBits_; }
  [[nodiscard]] bool hasValidBits() const { return validBits_.data() != nullptr; }
  [[nodiscard]] Rescale rescale() const { return rescale_; }
  /// With no slope or intercept.
  [[nodiscard]] bool holdsPlainIntegers() const { return !isFloat(type_) && rescale_ == Rescale{}; }
  [[nodiscard]] ArrayView view() const { return {bytes_.data(), validBits_.data(), size(), type_, rescale_}; }
  [[nodiscard]] SummaryCache& summaryCache() const { return *summaryCache_; }
  /// Copies share it, and no other array ever has it: a key for what was computed from this one.
  [[nodiscard]] std::uint64_t id() const { return id_; }

 private:
  static inline std::atomic<std::uint64_t> lastId = 0;

  std::uint64_t id_ = ++lastId;
  ScalarType type_ = ScalarType::float64;
  Buffer<std::byte> bytes_;
  Buffer<std::uint8_t> validBits_;
  Rescale rescale_;
  std::shared_ptr<SummaryCache> summaryCache_ = std::make_shared<SummaryCache>();
};

/// The eight validity bits of elements `8 * byte` onward, from a test of each.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class IsValid>
WARPLENS_HD std::uint8_t packValidByte(Index byte, Index size, const IsValid& isValid) {
  unsigned bits = 0;
  for (int bit = 0; bit < 8 && 8 * byte + bit < size; ++bit) bits |= unsigned{isValid(8 * byte + bit)} << bit;
  return static_cast<std::uint8_t>(bits);
}

}  // namespace warplens
