#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// cmd/system makes every system call of the program, and only those that POSIX systems share.
/// Failures throw std::system_error, whose text starts with the path.
namespace migrate::cli {

enum class FileType : std::uint8_t { Missing, Regular, Folder, Link, Socket, PipeOrDevice };

/// Throws for the current `errno`.
[[noreturn]] void throw_system_error(std::string_view subject);

/// An open file, pipe or folder.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }
  std::size_t size() const;
  /// Gives up the descriptor without closing it.
  int release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

/// One read. Returns the bytes, which are none at the end.
std::string_view read_some(int descriptor, std::span<char> buffer);
void read_rest(int descriptor, std::string& bytes);
/// False, with `errno` set, when not all of it could be written.
bool write_all(int descriptor, std::string_view bytes);

/// An open folder. Paths are relative to it, and their last part is never followed as a link.
class Folder {
 public:
  struct Entry {
    std::string name;
    FileType type;
  };

  explicit Folder(const std::string& path);

  Folder folder(const std::string& path) const;
  Descriptor open(const std::string& path) const;
  std::string read(const std::string& path) const;
  FileType type_of(const std::string& path) const;
  /// Empty unless the path is a symbolic link.
  std::optional<std::string> link_target(const std::string& path) const;
  bool is_link_loop(const std::string& path) const;
  std::vector<Entry> list(const std::string& path) const;

  /// Writes a new file with the mode, the attributes and, where allowed, the owner of `model`.
  void create(const std::string& path, std::string_view bytes, const std::string& model) const;
  void rename(const std::string& from, const std::string& to) const;
  /// Does nothing when it cannot.
  void remove(const std::string& path) const noexcept;
  /// Waits for other processes that hold the lock, and holds it as long as the result lives.
  Folder lock() const;

 private:
  explicit Folder(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

  Descriptor descriptor_;
};

/// A private file in the system's temporary folder, removed at the end.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view bytes);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Matches one file name as git does: with wildcards, character classes and backslash escapes.
bool name_matches(const std::string& pattern, std::string_view name);
/// Matches name by name, where the part `**` stands for any number of folders.
bool path_matches(const std::vector<std::string>& parts, std::string_view path);
/// Looks at the link itself, unless the path ends in a slash.
FileType type_of(const std::string& path);
/// The absolute path without links.
std::string real_path(const std::string& path);
/// Makes a new, empty file with the usual mode. Throws if the path exists.
void create_file(const std::string& path);
/// Follows links, and reads pipes too.
std::string read_file(const std::string& path);
/// Empty unless the path leads to a regular file that can be read.
std::optional<std::string> try_read_file(const std::string& path);

}  // namespace migrate::cli
