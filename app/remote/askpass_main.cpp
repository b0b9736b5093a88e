// ssh runs this program with a question, and reads the answer from its standard output.
#include <iostream>

#include "app/remote/ssh/askpass.hpp"

int main(int argc, char** argv) {
  try {
    const std::optional<std::string> answer = warplens::remote::askWindow(argc > 1 ? argv[1] : "");
    if (answer) std::cout << *answer << '\n';
    return answer ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "warplens-askpass: " << error.what() << '\n';
    return 1;
  }
}
