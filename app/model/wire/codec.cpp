#include "app/model/wire/codec.hpp"

#include "app/model/wire/archive.hpp"

namespace warplens::model {
namespace {

template <class T>
std::string encodeValue(const T& value) {
  Writer writer;
  writer.write(value);
  return writer.take();
}

template <class T>
T decodeValue(std::string_view bytes) {
  Reader reader(bytes);
  T value = reader.take<T>();
  reader.requireEnd();
  return value;
}

}  // namespace

// As text, JSON would lose NaN, and the bytes of a name that is not UTF-8.
void Writer::write(const Json& json) {
  write(json.type());
  if (json.is_boolean()) write(json.get<bool>());
  if (json.is_number_integer()) write(json.get<std::int64_t>());
  if (json.is_number_float()) write(json.get<double>());
  if (json.is_string()) write(json.get_ref<const std::string&>());
  if (json.is_array()) write(json.get_ref<const Json::array_t&>());
  if (json.is_object()) write(json.get_ref<const Json::object_t&>());
}

Json Reader::takeJson(int depth) {
  constexpr int deepest = 32;
  requireIntact(depth <= deepest);
  const auto type = take<Json::value_t>();
  switch (type) {
    case Json::value_t::null: return {};
    case Json::value_t::boolean: return take<bool>();
    case Json::value_t::number_integer: return take<std::int64_t>();
    case Json::value_t::number_unsigned: return take<std::uint64_t>();
    case Json::value_t::number_float: return take<double>();
    case Json::value_t::string: return take<std::string>();
    default: requireIntact(type == Json::value_t::array || type == Json::value_t::object);
  }
  Json json(type);
  for (std::size_t left = takeCount<Json::object_t::value_type>(); left > 0; --left) {
    Json& element = json.is_array() ? json.emplace_back() : json[take<std::string>()];
    element = takeJson(depth + 1);
  }
  return json;
}

std::string encode(const Command& command) {
  return encodeValue(command);
}

std::string encode(const Event& event) {
  return encodeValue(event);
}

std::string encode(const Catalogue& catalogue) {
  return encodeValue(catalogue);
}

std::string encode(const Invocation& invocation) {
  return encodeValue(invocation);
}

std::string encodeInvocationEvent(const InvocationEvent& event) {
  return encodeValue(event);
}

Command decodeCommand(std::string_view bytes) {
  return decodeValue<Command>(bytes);
}

Event decodeEvent(std::string_view bytes) {
  return decodeValue<Event>(bytes);
}

Catalogue decodeCatalogue(std::string_view bytes) {
  return decodeValue<Catalogue>(bytes);
}

Invocation decodeInvocation(std::string_view bytes) {
  return decodeValue<Invocation>(bytes);
}

InvocationEvent decodeInvocationEvent(std::string_view bytes) {
  return decodeValue<InvocationEvent>(bytes);
}

}  // namespace warplens::model
