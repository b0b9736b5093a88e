// Values as bytes. Both ends are of one build, so a struct is just its members in order.
#pragma once

#include "app/model/wire/messages.hpp"

namespace warplens::model {

std::string encode(const Command& command);
std::string encode(const Event& event);
std::string encode(const Catalogue& catalogue);
std::string encode(const Invocation& invocation);
std::string encodeInvocationEvent(const InvocationEvent& event);

/// These throw Error for bytes that are not exactly one such value.
Command decodeCommand(std::string_view bytes);
Event decodeEvent(std::string_view bytes);
Catalogue decodeCatalogue(std::string_view bytes);
Invocation decodeInvocation(std::string_view bytes);
InvocationEvent decodeInvocationEvent(std::string_view bytes);

}  // namespace warplens::model
