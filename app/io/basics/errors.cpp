#include "app/io/basics/errors.hpp"

#include <filesystem>
#include <format>

namespace warplens::io {

void rethrowAbout(const std::string& subject) {
  try {
    throw;
  } catch (const DeviceLost&) {
    throw;
  } catch (const ParameterError& error) {
    throw ParameterError(error.parameter(), std::format("{}: {}", subject, error.what()));
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(std::format("{}: {}", subject, error.code().message()));
  } catch (const std::bad_alloc&) {
    throw Error(std::format("{}: there is not enough memory", subject));
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    throw Error(std::format("{}: {}", subject, message.substr(0, message.find('\n'))));
  }
}

}  // namespace warplens::io
