#include "cmd/terminal/progress.hpp"

#include <fmt/format.h>

#include <chrono>

#include "cmd/system/streams.hpp"

namespace migrate::cli {
namespace {

using Clock = std::chrono::steady_clock;

void show_until(const std::future<void>& finished, const std::string& activity) {
  using namespace std::chrono_literals;
  // Short activities in a row make a long run too, so the first one starts the clock.
  static const Clock::time_point first_start = Clock::now();
  const Clock::time_point start = Clock::now();
  std::string line;
  while (finished.wait_for(100ms) == std::future_status::timeout) {
    if (Clock::now() - first_start < 500ms) continue;
    const std::chrono::duration<double> elapsed = Clock::now() - start;
    line = fmt::format("{}... {:.1f}s", activity, elapsed.count());
    print(Stream::Err, '\r' + line);
  }
  if (!line.empty()) print(Stream::Err, '\r' + std::string(line.size(), ' ') + '\r');
}

}  // namespace

Progress::Progress(std::string activity) {
  if (!is_terminal(Stream::Err)) return;
  display_ =
      std::async(std::launch::async, show_until, finished_.get_future(), std::move(activity));
}

Progress::~Progress() {
  if (display_.valid()) finished_.set_value();
}

}  // namespace migrate::cli
