// Values as bytes, for the way between ranks. All ranks are one program, so a value's layout needs no check.
#pragma once

#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <vector>

namespace warplens::packing {

using Bytes = std::vector<std::byte>;

template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

/// A struct that owns memory lists what travels: `auto members() { return std::tie(a, b); }`.
template <class T>
concept HasMembers = requires(T value) { value.members(); };

template <class T>
concept TupleLike = requires { typename std::tuple_size<T>::value_type; };

template <class T>
concept PlainList =
    std::ranges::contiguous_range<T> && std::is_trivially_copyable_v<std::ranges::range_value_t<T>> &&
    !HasMembers<std::ranges::range_value_t<T>>;

/// Takes plain values, vectors, strings, optionals, pairs, tuples and structs with `members`, in any nesting.
template <class T>
void write(Bytes& bytes, const T& value) {
  const auto append = [&](std::span<const std::byte> more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
  if constexpr (HasMembers<T>) {
    std::apply([&](const auto&... parts) { (write(bytes, parts), ...); }, const_cast<T&>(value).members());
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    append(std::as_bytes(std::span(&value, 1)));
  } else if constexpr (isOptional<T>) {
    write(bytes, value.has_value());
    if (value) write(bytes, *value);
  } else if constexpr (TupleLike<T>) {
    std::apply([&](const auto&... parts) { (write(bytes, parts), ...); }, value);
  } else if constexpr (PlainList<T>) {
    write(bytes, value.size());
    append(std::as_bytes(std::span(value)));
  } else {
    write(bytes, value.size());
    for (const auto& element : value) write(bytes, element);
  }
}

/// Takes what it reads off the front of `bytes`.
template <class T>
void read(std::span<const std::byte>& bytes, T& value) {
  const auto take = [&](void* to, std::size_t size) {
    if (size > 0) std::memcpy(to, bytes.data(), size);
    bytes = bytes.subspan(size);
  };
  if constexpr (HasMembers<T>) {
    std::apply([&](auto&... parts) { (read(bytes, parts), ...); }, value.members());
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    take(&value, sizeof(T));
  } else if constexpr (isOptional<T>) {
    bool isSet = false;
    read(bytes, isSet);
    if (isSet) read(bytes, value.emplace());
  } else if constexpr (TupleLike<T>) {
    std::apply([&](auto&... parts) { (read(bytes, parts), ...); }, value);
  } else {
    std::size_t size = 0;
    read(bytes, size);
    value.resize(size);
    if constexpr (PlainList<T>) {
      take(value.data(), std::span(value).size_bytes());
    } else {
      for (auto& element : value) read(bytes, element);
    }
  }
}

template <class T>
Bytes pack(const T& value) {
  Bytes bytes;
  write(bytes, value);
  return bytes;
}

template <class T>
T unpack(std::span<const std::byte> bytes) {
  T value{};
  read(bytes, value);
  return value;
}

}  // namespace warplens::packing
