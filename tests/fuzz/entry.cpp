#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

/// libFuzzer calls this with each input. One binary serves all targets, so it is built only once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("FUZZ_TARGET");
  static const auto target = migrate::test::fuzz_targets().at(name == nullptr ? "migration" : name);
  target(std::string(data, data + size));
  return 0;
}
