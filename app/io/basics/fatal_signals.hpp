#pragma once

namespace warplens::io {

/// Is told, within a signal handler, why the program is about to end.
using LastMessageSink = void (*)(const char* message);

/// Makes every signal that ends the program remove its part files first. If a mapped file has been cut short,
/// `tell` gets a message that names it, and the exit status is 1. A signal that is ignored, as under nohup,
/// stays so.
void handleFatalSignals(LastMessageSink tell);

/// Writes to standard error in a way that a signal handler may.
void writeToStandardError(const char* text);

}  // namespace warplens::io
