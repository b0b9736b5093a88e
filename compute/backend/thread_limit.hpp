#pragma once

namespace warplens::cpu {

/// From now on, a loop of this process takes at most that many threads. Only the first call counts.
void limitThreads(int count);

}  // namespace warplens::cpu
