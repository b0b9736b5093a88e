#pragma once

#include <iterator>
#include <string_view>
#include <vector>

#include "base/portable.hpp"

namespace warplens {

/// Distinct texts in the order of their UTF-8 bytes, so that codes compare as their texts do. They lie in one
/// block, so that millions of ids cost little more than their letters.
class Dictionary {
 public:
  class Iterator {
   public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::string_view;
    using reference = std::string_view;
    using pointer = void;
    using difference_type = Index;

    Iterator() = default;
    Iterator(const char* letters, const Index* start) : letters_(letters), start_(start) {}

    std::string_view operator*() const { return {letters_ + start_[0], letters_ + start_[1]}; }
    std::string_view operator[](Index steps) const { return *(*this + steps); }

    Iterator& operator+=(Index steps) {
      start_ += steps;
      return *this;
    }
    Iterator& operator-=(Index steps) { return *this += -steps; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return ++*this - 1; }
    Iterator operator--(int) { return --*this + 1; }
    friend Iterator operator+(Iterator from, Index steps) { return from += steps; }
    friend Iterator operator+(Index steps, Iterator from) { return from += steps; }
    friend Iterator operator-(Iterator from, Index steps) { return from -= steps; }
    friend Index operator-(Iterator to, Iterator from) { return to.start_ - from.start_; }
    bool operator==(const Iterator& other) const { return start_ == other.start_; }
    auto operator<=>(const Iterator& other) const { return start_ <=> other.start_; }

   private:
    const char* letters_ = nullptr;
    const Index* start_ = nullptr;
  };

  using value_type = std::string_view;
  using const_iterator = Iterator;

  Dictionary() = default;
  explicit Dictionary(std::string_view only) { push_back(only); }
  /// `starts` has one more entry than there are texts.
  Dictionary(std::vector<char> letters, std::vector<Index> starts)
      : letters_(std::move(letters)), starts_(std::move(starts)) {}

  [[nodiscard]] Index size() const { return std::ssize(starts_) - 1; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Index bytes() const {
    return std::ssize(letters_) + std::ssize(starts_) * Index{sizeof(Index)};
  }
  [[nodiscard]] Iterator begin() const { return {letters_.data(), starts_.data()}; }
  [[nodiscard]] Iterator end() const { return begin() + size(); }
  std::string_view operator[](Index code) const { return begin()[code]; }

  // NOLINTNEXTLINE(readability-identifier-naming): std::back_inserter calls it by this name.
  void push_back(std::string_view text) {
    letters_.insert(letters_.end(), text.begin(), text.end());
    starts_.push_back(std::ssize(letters_));
  }

 private:
  std::vector<char> letters_;
  std::vector<Index> starts_{0};
};

}  // namespace warplens
