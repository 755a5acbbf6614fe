#include "transforms/core/interned.hpp"

#include <array>
#include <functional>
#include <mutex>
#include <unordered_set>

namespace migrate {

const std::string* Interned::intern(std::string_view text) {
  if (text.empty()) return nullptr;
  // What a thread has seen lately needs no lock.
  thread_local std::array<const std::string*, 1024> recent{};
  const std::string*& known = recent.at(std::hash<std::string_view>{}(text) % recent.size());
  if (known == nullptr || *known != text) {
    static std::mutex mutex;
    static std::unordered_set<std::string> texts;
    const std::scoped_lock lock(mutex);
    known = &*texts.emplace(text).first;
  }
  return known;
}

}  // namespace migrate
