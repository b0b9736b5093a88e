#include "app/io/arrays/hdf5_attributes.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

#include "app/io/basics/scan.hpp"
#include "app/io/volumes/geometry.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io::hdf5 {
namespace {

/// Gives no numbers unless the attribute exists and holds only a few.
std::vector<long double> numbersOf(hid_t set, const char* name) {
  if (H5Aexists(set, name) <= 0) return {};
  const Handle attribute(H5Aopen(set, name, H5P_DEFAULT));
  constexpr hssize_t mostNumbers = 16;
  const hssize_t count = H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute)));
  if (count < 1 || count > mostNumbers) return {};
  std::vector<long double> numbers(count);
  return H5Aread(*attribute, H5T_NATIVE_LDOUBLE, numbers.data()) < 0 ? std::vector<long double>() : numbers;
}

std::vector<std::string> textsOf(hid_t set, const char* name) {
  if (H5Aexists(set, name) <= 0) return {};
  const Handle attribute(H5Aopen(set, name, H5P_DEFAULT));
  const Handle type(H5Aget_type(*attribute));
  const hssize_t count = H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute)));
  if (H5Tget_class(*type) != H5T_STRING || count < 1 || count > H5S_MAX_RANK) return {};
  std::vector<std::string> texts;
  if (H5Tis_variable_str(*type) > 0) {
    std::vector<char*> pointers(count);
    checked(H5Aread(*attribute, *type, static_cast<void*>(pointers.data())));
    for (char* text : pointers) {
      texts.emplace_back(text != nullptr ? text : "");
      H5free_memory(text);
    }
    return texts;
  }
  const std::size_t width = H5Tget_size(*type);
  requireHostMemory(static_cast<Index>(width) * count);
  std::string bytes(width * count, '\0');
  checked(H5Aread(*attribute, *type, bytes.data()));
  for (std::size_t at = 0; at < bytes.size(); at += width)
    texts.emplace_back(&bytes[at], strnlen(&bytes[at], width));
  return texts;
}

/// ilastik names the axes in JSON, and h5py by their labels.
std::string axesOf(hid_t set) {
  std::vector<std::string> names = textsOf(set, "DIMENSION_LABELS");
  for (const std::string& text : textsOf(set, "axistags")) {
    const auto tags = nlohmann::json::parse(text, nullptr, false);
    if (!tags.contains("axes")) continue;
    names.clear();
    for (const nlohmann::json& axis : tags["axes"])
      names.push_back(axis.contains("key") && axis["key"].is_string() ? axis["key"].get<std::string>() : "");
  }
  std::string letters;
  for (const std::string& name : names) {
    if (isOneOf(name, {"c", "channel", "channels"})) {
      letters += 'c';
    } else {
      letters += isOneOf(name, {"t", "time"}) ? 't' : 'x';
    }
  }
  return letters;
}

/// Gives the validity bits, or nothing if no element is a fill value.
Buffer<std::uint8_t> findFills(const Executor& executor, const Array& stored,
                               std::vector<long double> fills) {
  if (fills.empty()) return {};
  // The attribute may be wider than the numbers that it stands for.
  if (stored.type() == ScalarType::float32) {
    for (long double& fill : fills) fill = static_cast<float>(fill);
  }
  const ArrayView values = stored.view();
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(values.size, 8));
  std::atomic<bool> anyFill = false;
  cpu::forChunks(executor, validBits.size(), cpu::chunkSize, [&](Index begin, Index end) {
    bool found = false;
    for (Index byte = begin; byte < end; ++byte) {
      validBits.data()[byte] = packValidByte(byte, values.size, [&](Index i) {
        const bool isFill = std::ranges::count(fills, values.stored<long double>(i)) > 0;
        found = found || isFill;
        return !isFill;
      });
    }
    if (found) anyFill = true;
  });
  return anyFill ? validBits : Buffer<std::uint8_t>();
}

ScalarType withoutSign(ScalarType type) {
  return visitScalar(type, []<class T>(T) {
    if constexpr (std::is_integral_v<T>) {
      return scalarTypeOf<std::make_unsigned_t<T>>();
    } else {
      return scalarTypeOf<T>();
    }
  });
}

template <class Float>
Buffer<Float> valuesAs(const Executor& executor, const ArrayView& values) {
  const auto floats = hostBuffer<Float>(values.size);
  cpu::forChunks(executor, values.size, cpu::chunkSize, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) floats.data()[i] = static_cast<Float>(values.value(i));
  });
  return floats;
}

/// Puts NaN for what is not valid, in the narrowest float that holds the stored numbers.
Array withNans(const Executor& executor, const Array& marked, Rescale rescale) {
  if (sizeOf(marked.type()) <= 2 || marked.type() == ScalarType::float32)
    return Array(valuesAs<float>(executor, marked.view()), {}, rescale);
  return Array(valuesAs<double>(executor, marked.view()), {}, rescale);
}

}  // namespace

Attributes Attributes::of(hid_t set) {
  const auto number = [set](const char* name, double otherwise) {
    const std::vector<long double> numbers = numbersOf(set, name);
    return numbers.size() == 1 && std::isfinite(numbers.front()) ? static_cast<double>(numbers.front())
                                                                 : otherwise;
  };
  const double slope = number("scale_factor", 1);
  Attributes attributes{
      .rescale = {slope != 0 ? slope : 1, number("add_offset", 0)},
      .fillValues = numbersOf(set, "_FillValue"),
      .isUnsigned = std::ranges::any_of(textsOf(set, "_Unsigned"),
                                        [](const std::string& text) { return isOneOf(text, {"true"}); }),
      .axes = axesOf(set)};
  std::ranges::copy(numbersOf(set, "missing_value"), std::back_inserter(attributes.fillValues));
  if (const std::vector<long double> zyx = numbersOf(set, "element_size_um"); zyx.size() == 3) {
    const auto along = [&](int axis) { return usableSpacing(static_cast<double>(zyx[2 - axis])); };
    attributes.geometry = {.spacing = {along(0), along(1), along(2)}, .unit = "um"};
  }
  return attributes;
}

Array Attributes::trueVoxels(const Executor& executor, const Array& stored) const {
  const ScalarType type = isUnsigned ? withoutSign(stored.type()) : stored.type();
  const Buffer<std::uint8_t> validBits = findFills(executor, stored, fillValues);
  if (executor.shards().any(validBits.size() > 0))
    return withNans(executor, {type, stored.bytes(), validBits}, rescale);
  return {type, stored.bytes(), {}, rescale};
}

Array Attributes::trueCells(const Executor& executor, const Array& stored) const {
  const ScalarType type = isUnsigned ? withoutSign(stored.type()) : stored.type();
  const Buffer<std::uint8_t> validBits = findFills(executor, stored, fillValues);
  const Array marked(type, stored.bytes(), validBits, rescale);
  if (rescale != Rescale{}) return Array(valuesAs<double>(executor, marked.view()));
  return isFloat(type) && validBits.size() > 0 ? withNans(executor, marked, {}) : marked;
}

}  // namespace warplens::io::hdf5
