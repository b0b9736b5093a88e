// Writes and reads any struct of plain values, member by member.
#pragma once

#include <boost/pfr/core.hpp>

#include <filesystem>
#include <map>
#include <set>
#include <variant>

#include "app/model/wire/intact.hpp"
#include "app/model/wire/soundness.hpp"
#include "base/error.hpp"

namespace warplens::model {

/// A list of these is copied in one piece, which is how pixels and counts travel.
template <class T>
concept Plain = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>;

class Writer {
 public:
  [[nodiscard]] std::string take() { return std::move(bytes_); }

  template <Plain T>
  void write(T value) {
    append(&value, sizeof(T));
  }
  void write(bool value) { write<std::uint8_t>(value ? 1 : 0); }
  void write(const std::filesystem::path& path) { write(path.native()); }
  void write(const Json& json);

  template <std::ranges::sized_range List>
  void write(const List& list) {
    write<std::uint64_t>(list.size());
    if constexpr (std::ranges::contiguous_range<List> && Plain<typename List::value_type>) {
      append(list.data(), list.size() * sizeof(typename List::value_type));
    } else {
      for (const auto& element : list) write(element);
    }
  }

  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }

  template <class T>
  void write(const std::shared_ptr<const T>& value) {
    write(value != nullptr);
    if (value) write(*value);
  }

  template <class First, class Second>
  void write(const std::pair<First, Second>& pair) {
    write(pair.first);
    write(pair.second);
  }

  template <class... Alternatives>
  void write(const std::variant<Alternatives...>& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit([this](const auto& held) { this->write(held); }, value);
  }

  template <class T>
    requires(std::is_aggregate_v<T> && !std::ranges::range<T>)
  void write(const T& value) {
    boost::pfr::for_each_field(value, [this](const auto& member) { this->write(member); });
  }

 private:
  void append(const void* from, std::size_t size) { bytes_.append(static_cast<const char*>(from), size); }

  std::string bytes_;
};

/// It trusts no size in its bytes, and throws Error where they do not fit or a value is not sound.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  void requireEnd() const { requireIntact(rest_.empty()); }

  template <class T>
  T take() {
    T value{};
    read(value);
    return value;
  }

 private:
  void copy(void* to, std::size_t size) {
    requireIntact(size <= rest_.size());
    rest_.remove_prefix(rest_.copy(static_cast<char*>(to), size));
  }

  std::size_t takeSize(std::size_t leastBytesEach = 1) {
    const auto size = take<std::uint64_t>();
    requireIntact(size <= rest_.size() / leastBytesEach);
    return size;
  }

  /// An element may take far more room in memory than in a message, so their total has a limit of its own.
  template <class Element>
  std::size_t takeCount() {
    constexpr std::size_t overhead = 32;
    const std::size_t count = takeSize();
    requireIntact(count <= roomLeft_ / (sizeof(Element) + overhead));
    roomLeft_ -= count * (sizeof(Element) + overhead);
    return count;
  }

  Json takeJson(int depth);

  template <Plain T>
  void read(T& value) {
    copy(&value, sizeof(T));
    requireIntact(isSound(value));
  }
  void read(bool& value) { value = take<std::uint8_t>() != 0; }
  void read(std::filesystem::path& path) { path = take<std::string>(); }
  void read(Json& json) { json = takeJson(0); }

  template <class List>
    requires requires(List list) { list.resize(0); }
  void read(List& list) {
    using Element = List::value_type;
    list.clear();
    if constexpr (Plain<Element>) {
      list.resize(takeSize(sizeof(Element)));
      copy(list.data(), list.size() * sizeof(Element));
    } else {
      for (std::size_t left = takeCount<Element>(); left > 0; --left) read(list.emplace_back());
    }
    requireIntact(isSound(list));
  }

  template <class T, std::size_t Size>
  void read(std::array<T, Size>& list) {
    requireIntact(take<std::uint64_t>() == Size);
    for (T& element : list) read(element);
  }

  template <class T>
  void read(std::set<T>& set) {
    for (std::size_t left = takeCount<T>(); left > 0; --left) set.insert(take<T>());
  }

  template <class Name, class T>
  void read(std::map<Name, T>& map) {
    for (std::size_t left = takeCount<std::pair<Name, T>>(); left > 0; --left) read(map[take<Name>()]);
  }

  template <class T>
  void read(std::optional<T>& value) {
    value = take<bool>() ? std::optional<T>(take<T>()) : std::nullopt;
  }

  template <class T>
  void read(std::shared_ptr<const T>& value) {
    value = take<bool>() ? std::make_shared<const T>(take<T>()) : nullptr;
  }

  template <class... Alternatives>
  void read(std::variant<Alternatives...>& value) {
    const int wanted = take<std::uint8_t>();
    int index = 0;
    requireIntact(((index++ == wanted && (value = take<Alternatives>(), true)) || ...));
  }

  template <class T>
    requires(std::is_aggregate_v<T> && !std::ranges::range<T>)
  void read(T& value) {
    boost::pfr::for_each_field(value, [this](auto& member) { this->read(member); });
    requireIntact(isSound(value));
  }

  std::string_view rest_;
  std::size_t roomLeft_ = std::size_t{1} << 30;
};

}  // namespace warplens::model
