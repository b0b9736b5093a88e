#pragma once
#include <exception>
#include <functional>

namespace warplens::engine {

/// Serves the window at the other end of two descriptors until it closes its end. `ending` is called before
/// it waits for the work to stop, with the reason if that is a damaged message or a lost GPU, and must then
/// not return.
void serve(int input, int output, const std::function<void(const std::exception_ptr& error)>& ending);

}  // namespace warplens::engine
