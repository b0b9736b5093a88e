#include "app/io/xml.hpp"

#include <expat.h>

namespace warplens::io {
namespace {

std::string_view withoutPrefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

}  // namespace

std::string_view XmlListener::Attributes::operator[](std::string_view name) const {
  for (const char* const* pair = pairs; *pair != nullptr; pair += 2) {
    if (withoutPrefix(pair[0]) == name) return pair[1];
  }
  return {};
}

template <class Work>
void XmlStream::guard(const Work& work) {
  try {
    if (!error_) work();
  } catch (...) {
    error_ = std::current_exception();
  }
}

XmlStream::XmlStream(const XmlListener& listener)
    : listener_(&listener), parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  const auto start = [](void* self, const char* name, const char** attributes) {
    auto& stream = *static_cast<XmlStream*>(self);
    stream.text_.clear();
    if (stream.listener_->start)
      stream.guard([&] { stream.listener_->start(withoutPrefix(name), {attributes}); });
  };
  const auto end = [](void* self, const char* name) {
    auto& stream = *static_cast<XmlStream*>(self);
    if (stream.listener_->end)
      stream.guard([&] { stream.listener_->end(withoutPrefix(name), stream.text_); });
  };
  XML_SetUserData(parser_.get(), this);
  XML_SetElementHandler(parser_.get(), start, end);
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int length) {
    auto& stream = *static_cast<XmlStream*>(self);
    stream.guard([&] { stream.text_.append(text, length); });
  });
}

bool XmlStream::feed(std::string_view piece) {
  const XML_Status status =
      XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), piece.empty() ? 1 : 0);
  if (error_) std::rethrow_exception(error_);
  constexpr std::size_t longestText = std::size_t{256} << 20;
  return status == XML_STATUS_OK && text_.size() < longestText;
}

}  // namespace warplens::io
