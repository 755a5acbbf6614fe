#pragma once

#include <future>
#include <string>

namespace migrate::cli {

/// While it lives, and once the run has taken half a second, shows on a terminal that work goes on.
/// It writes nothing to a pipe, and wipes its line at the end.
class Progress {
 public:
  explicit Progress(std::string activity);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

 private:
  std::promise<void> finished_;
  std::future<void> display_;
};

}  // namespace migrate::cli
