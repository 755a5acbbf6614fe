#include "cmd/system/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <tuple>

#include "cmd/system/attributes.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

using Status = struct stat;

Descriptor open_at(int folder, const std::string& path, int flags,
                   mode_t mode = S_IRUSR | S_IWUSR) {
  const char* name = path.empty() ? "." : path.c_str();
  const int number = ::openat(folder, name, flags | O_CLOEXEC | O_NOCTTY, mode);
  if (number < 0) throw_system_error(name);
  return Descriptor(number);
}

FileType type_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return FileType::Regular;
  if (S_ISDIR(mode)) return FileType::Folder;
  if (S_ISLNK(mode)) return FileType::Link;
  return S_ISSOCK(mode) ? FileType::Socket : FileType::PipeOrDevice;
}

FileType type_at(int folder, const std::string& path) {
  Status status{};
  if (::fstatat(folder, path.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) {
    return type_of_mode(status.st_mode);
  }
  if (errno != ENOENT && errno != ENOTDIR) throw_system_error(path);
  return FileType::Missing;
}

std::string read_whole(const Descriptor& file, const std::string& path) {
  std::string bytes;
  try {
    read_rest(file.number(), bytes);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), path);
  }
  return bytes;
}

}  // namespace

void throw_system_error(std::string_view subject) {
  const int code = errno;
  throw std::system_error(code, std::generic_category(), std::string(subject));
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::size_t Descriptor::size() const {
  Status status{};
  if (::fstat(number_, &status) != 0) throw_system_error("cannot read");
  return static_cast<std::size_t>(status.st_size);
}

std::string_view read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0) return {buffer.data(), static_cast<std::size_t>(count)};
    if (errno != EINTR) throw_system_error("cannot read");
  }
}

void read_rest(int descriptor, std::string& bytes) {
  thread_local std::vector<char> buffer(std::size_t{1} << 16U);
  for (std::string_view part; !(part = read_some(descriptor, buffer)).empty();) bytes += part;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      // Some CI runners hand over pipes that do not block.
      pollfd output{descriptor, POLLOUT, 0};
      ::poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

Folder::Folder(const std::string& path) : Folder(open_at(AT_FDCWD, path, O_RDONLY | O_DIRECTORY)) {}

Folder Folder::folder(const std::string& path) const {
  return Folder(open_at(descriptor_.number(), path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
}

Descriptor Folder::open(const std::string& path) const {
  // Should the file have become a pipe since it was listed, opening it must not wait.
  return open_at(descriptor_.number(), path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
}

std::string Folder::read(const std::string& path) const { return read_whole(open(path), path); }

FileType Folder::type_of(const std::string& path) const {
  return type_at(descriptor_.number(), path);
}

std::optional<std::string> Folder::link_target(const std::string& path) const {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = ::readlinkat(descriptor_.number(), path.c_str(), target.data(), PATH_MAX);
  if (size < 0) return std::nullopt;
  return std::string(target.data(), static_cast<std::size_t>(size));
}

bool Folder::is_link_loop(const std::string& path) const {
  Status status{};
  return ::fstatat(descriptor_.number(), path.c_str(), &status, 0) != 0 && errno == ELOOP;
}

std::vector<Folder::Entry> Folder::list(const std::string& path) const {
  Folder listed = folder(path);
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::fdopendir(listed.descriptor_.number()),
                                                   ::closedir);
  if (!stream) throw_system_error(path);
  const int number = listed.descriptor_.release();
  std::vector<Entry> entries;
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(stream.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    entries.push_back({std::string(name), entry->d_type == DT_UNKNOWN
                                              ? type_at(number, entry->d_name)
                                              : type_of_mode(DTTOIF(entry->d_type))});
  }
  if (errno != 0) throw_system_error(path);
  return entries;
}

void Folder::create(const std::string& path, std::string_view bytes,
                    const std::string& model) const {
  const Descriptor original = open(model);
  Status status{};
  if (::fstat(original.number(), &status) != 0) throw_system_error(model);
  Descriptor file = open_at(descriptor_.number(), path, O_WRONLY | O_CREAT | O_EXCL);
  // Only root may give a file away, but anyone may hand it to one of their own groups.
  if (::fchown(file.number(), status.st_uid, status.st_gid) != 0) {
    std::ignore = ::fchown(file.number(), static_cast<uid_t>(-1), status.st_gid);
  }
  // Network file systems report a full disk only on close.
  if (!write_all(file.number(), bytes) || !copy_attributes(original, file) ||
      ::fchmod(file.number(), status.st_mode & ALLPERMS) != 0 || ::close(file.release()) != 0) {
    const int code = errno;
    remove(path);
    throw std::system_error(code, std::generic_category(), path);
  }
}

void Folder::rename(const std::string& from, const std::string& to) const {
  const int folder = descriptor_.number();
  if (::renameat(folder, from.c_str(), folder, to.c_str()) != 0) throw_system_error(to);
}

void Folder::remove(const std::string& path) const noexcept {
  ::unlinkat(descriptor_.number(), path.c_str(), 0);
}

Folder Folder::lock() const {
  Folder holder = folder("");
  // Some network file systems have no locks, which is no reason to refuse them.
  ::flock(holder.descriptor_.number(), LOCK_EX);
  return holder;
}

TemporaryFile::TemporaryFile(std::string_view bytes) {
  const std::string folder = environment("TMPDIR");
  path_ = (folder.empty() ? "/tmp" : folder) + "/karmada-migrate-XXXXXX";
  const Descriptor file(::mkstemp(path_.data()));
  if (file.number() < 0 || !write_all(file.number(), bytes)) throw_system_error(path_);
}

TemporaryFile::~TemporaryFile() { ::unlink(path_.c_str()); }

bool name_matches(const std::string& pattern, std::string_view name) {
  return ::fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
}

bool path_matches(const std::vector<std::string>& parts, std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  // Only the latest `**` ever needs to take more names, which keeps this quadratic at worst.
  std::size_t part = 0;
  std::size_t name = 0;
  std::size_t retry_part = npos;
  std::size_t retry_name = 0;
  while (name < names.size()) {
    if (part < parts.size() && parts[part] == "**") {
      retry_part = ++part;
      retry_name = name;
    } else if (part < parts.size() && name_matches(parts[part], names[name])) {
      ++part;
      ++name;
    } else if (retry_part != npos) {
      part = retry_part;
      name = ++retry_name;
    } else {
      return false;
    }
  }
  return part == parts.size();
}

FileType type_of(const std::string& path) { return type_at(AT_FDCWD, path); }

std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  if (::realpath(path.c_str(), resolved.data()) == nullptr) throw_system_error(path);
  return resolved.data();
}

void create_file(const std::string& path) {
  open_at(AT_FDCWD, path, O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
}

std::string read_file(const std::string& path) {
  return read_whole(open_at(AT_FDCWD, path, O_RDONLY), path);
}

std::optional<std::string> try_read_file(const std::string& path) {
  Status status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
      ::access(path.c_str(), R_OK) != 0) {
    return std::nullopt;
  }
  return read_file(path);
}

}  // namespace migrate::cli
