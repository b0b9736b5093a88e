#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace warplens::io {

/// Names come without the prefix of their namespace.
struct XmlListener {
  struct Attributes {
    const char** pairs;

    /// Empty if there is none.
    std::string_view operator[](std::string_view name) const;
  };

  std::function<void(std::string_view element, Attributes attributes)> start;
  /// `text` is what has come since the last tag.
  std::function<void(std::string_view element, std::string_view text)> end;
  /// Asked now and then.
  std::function<bool()> hasEnough;
};

/// Parses XML piece by piece. The listener must outlive it.
class XmlStream {
 public:
  explicit XmlStream(const XmlListener& listener);

  /// An empty piece is the end. Gives whether the XML is well formed so far.
  bool feed(std::string_view piece);

 private:
  /// No exception may pass through the C library.
  template <class Work>
  void guard(const Work& work);

  const XmlListener* listener_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::string text_;
  std::exception_ptr error_;
};

}  // namespace warplens::io
