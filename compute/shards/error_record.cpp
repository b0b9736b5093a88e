#include "compute/shards/error_record.hpp"

namespace warplens {

ErrorRecord ErrorRecord::of(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Cancelled&) {
    return {Type::cancelled};
  } catch (const ParameterError& fault) {
    const bool isUsage = dynamic_cast<const UsageError*>(&fault) != nullptr;
    ErrorRecord record{isUsage ? Type::usage : Type::parameter, fault.what(), fault.parameter()};
    if (const std::optional<TextPlace>& at = fault.place()) record.place = {at->text, at->begin, at->end};
    return record;
  } catch (const OutOfMemory& fault) {
    return {Type::outOfMemory, fault.what()};
  } catch (const Error& fault) {
    return {Type::error, fault.what()};
  } catch (const TooLargeForDevice& fault) {
    return {Type::tooLargeForDevice, fault.what()};
  } catch (const DeviceLost& fault) {
    return {Type::deviceLost, fault.what()};
  } catch (const std::exception& fault) {
    return {Type::other, fault.what()};
  }
}

std::exception_ptr ErrorRecord::toError() const {
  std::optional<TextPlace> at;
  if (place) at = TextPlace{std::get<0>(*place), std::get<1>(*place), std::get<2>(*place)};
  switch (type) {
    case Type::cancelled: return std::make_exception_ptr(Cancelled{});
    case Type::usage: return std::make_exception_ptr(UsageError(parameter, message, at));
    case Type::parameter: return std::make_exception_ptr(ParameterError(parameter, message, at));
    case Type::outOfMemory: return std::make_exception_ptr(OutOfMemory(message));
    case Type::error: return std::make_exception_ptr(Error(message));
    case Type::tooLargeForDevice: return std::make_exception_ptr(TooLargeForDevice(message));
    case Type::deviceLost: return std::make_exception_ptr(DeviceLost(message));
    case Type::other: break;
  }
  return std::make_exception_ptr(std::runtime_error(message));
}

}  // namespace warplens
