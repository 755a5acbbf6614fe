#include "cmd/output/progress.hpp"

#include <fmt/format.h>

#include <chrono>

#include "cmd/system/streams.hpp"

namespace migrate::cli {
namespace {

void show_until(const std::future<void>& finished, const std::string& activity) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::string line;
  for (auto pause = 500ms; finished.wait_for(pause) == std::future_status::timeout; pause = 100ms) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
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
