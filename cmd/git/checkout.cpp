#include "cmd/git/checkout.hpp"

#include <algorithm>

#include "cmd/git/settings.hpp"
#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// Where a one-line file such as `.git` or `commondir` points, or `otherwise` without that file.
std::string pointed_to(const std::string& folder, const std::string& file, std::string_view label,
                       const std::string& otherwise) {
  const std::string text = try_read_file(folder + '/' + file).value_or("");
  if (text.empty() || !text.starts_with(label)) return otherwise;
  const std::string target(trim(std::string_view(text).substr(label.size())));
  return target.starts_with('/') ? target : folder + '/' + target;
}

std::size_t big_endian(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::size_t number = 0;
  for (std::size_t at = offset; at < offset + size; ++at) {
    number = number << 8U | static_cast<unsigned char>(char_at(bytes, at));
  }
  return number;
}

/// Reads git's variable-length number, and moves past it.
std::size_t take_varint(std::string_view bytes, std::size_t& at) {
  for (std::size_t number = 0;; number = (number + 1) << 7U) {
    const std::size_t byte = big_endian(bytes, at++, 1);
    number |= byte & 0x7FU;
    if (byte < 0x80) return number;
  }
}

/// Adds the paths of an index in version 2, 3 or 4 (see gitformat-index).
void add_index_paths(std::string_view index, std::size_t hash_size,
                     std::vector<std::string>& paths) {
  constexpr std::size_t kStatSize = 40;
  constexpr std::size_t kExtendedFlag = 0x4000;
  if (!index.starts_with("DIRC")) return;
  const bool shares_prefixes = big_endian(index, 4, 4) == 4;
  std::size_t entry = 12;
  std::string path;
  for (std::size_t left = big_endian(index, 8, 4); left > 0; --left) {
    std::size_t at = entry + kStatSize + hash_size;
    at += (big_endian(index, at, 2) & kExtendedFlag) == 0 ? 2 : 4;
    const std::size_t dropped = shares_prefixes ? take_varint(index, at) : path.size();
    const std::size_t end = index.find('\0', at);
    if (end == npos || dropped > path.size()) return;
    path.resize(path.size() - dropped);
    paths.push_back(path.append(index, at, end - at));
    entry = shares_prefixes ? end + 1 : entry + (end - entry + 8) / 8 * 8;
  }
}

}  // namespace

Checkout::Checkout(std::string folder)
    : folder_(std::move(folder)),
      git_folder_(pointed_to(folder_, ".git", "gitdir:", folder_ + "/.git")),
      common_folder_(pointed_to(git_folder_, "commondir", "", git_folder_)) {}

std::string Checkout::excludes() const {
  return try_read_file(excludes_file()).value_or("") + '\n' +
         try_read_file(common_folder_ + "/info/exclude").value_or("");
}

std::string Checkout::excludes_file() const {
  std::vector<std::string> files = user_settings_files();
  files.push_back(common_folder_ + "/config");
  const bool may_be_set = std::any_of(files.begin(), files.end(), [](const std::string& file) {
    const std::string text = lowercase(try_read_file(file).value_or(""));
    return contains(text, "excludesfile") || contains(text, "[include");
  });
  const std::string set =
      may_be_set ? GitSettings(git_folder_, common_folder_).path("core.excludesFile") : "";
  if (set.empty()) return user_git_folder() + "/ignore";
  return set.starts_with('/') ? set : folder_ + '/' + set;
}

void Checkout::read_index() const {
  const std::string settings = try_read_file(common_folder_ + "/config").value_or("");
  const std::size_t hash_size = contains(lowercase(settings), "objectformat = sha256") ? 32 : 20;
  if (type_of(git_folder_ + "/index") == FileType::Missing) return;
  // A split index keeps most of its entries in a second file.
  for (const Folder::Entry& entry : Folder(git_folder_).list("")) {
    if (entry.name != "index" && !entry.name.starts_with("sharedindex.")) continue;
    add_index_paths(try_read_file(git_folder_ + '/' + entry.name).value_or(""), hash_size,
                    tracked_);
  }
  if (!std::is_sorted(tracked_.begin(), tracked_.end()))
    std::sort(tracked_.begin(), tracked_.end());
}

const std::vector<std::string>& Checkout::tracked() const {
  std::call_once(index_read_, [this] { read_index(); });
  return tracked_;
}

bool Checkout::is_sparse() const {
  // The file of patterns stays when sparse checkout is turned off.
  return try_read_file(git_folder_ + "/info/sparse-checkout") &&
         GitSettings(git_folder_, common_folder_).is_on("core.sparseCheckout");
}

bool Checkout::tracks(std::string_view path) const {
  const std::vector<std::string>& paths = tracked();
  const std::string folder = std::string(path) + '/';
  const auto below = std::lower_bound(paths.begin(), paths.end(), folder);
  return (below != paths.end() && below->starts_with(folder)) ||
         std::binary_search(paths.begin(), below, path);
}

}  // namespace migrate::cli
