#include "cmd/system/attributes.hpp"

#ifdef __APPLE__
#include <copyfile.h>

bool migrate::cli::copy_attributes(const Descriptor& from, const Descriptor& to) {
  return ::fcopyfile(from.number(), to.number(), nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}

#else
#include <linux/limits.h>
#include <sys/xattr.h>

#include <algorithm>
#include <cerrno>
#include <string>

#include "transforms/core/text.hpp"

bool migrate::cli::copy_attributes(const Descriptor& from, const Descriptor& to) {
  // The new file may have inherited an access list from its folder.
  ::fremovexattr(to.number(), "system.posix_acl_access");
  const ssize_t size = ::flistxattr(from.number(), nullptr, 0);
  if (size <= 0) return size == 0 || errno == ENOTSUP;
  std::string list(static_cast<std::size_t>(size), '\0');
  if (::flistxattr(from.number(), list.data(), list.size()) < 0) return false;
  std::vector<std::string_view> names = split(list, '\0');
  // The access list goes last, because it can take away the right to set the others.
  std::partition(names.begin(), names.end(),
                 [](std::string_view name) { return !name.starts_with("system."); });
  std::vector<char> value(XATTR_SIZE_MAX);
  return std::ranges::all_of(names, [&](std::string_view listed) {
    // Of the kernel's own attributes only the label carries over; the others vouch for the content.
    const bool is_label = listed == "security.selinux";
    if (listed.empty() || (listed.starts_with("security.") && !is_label)) return true;
    const std::string name(listed);
    const ssize_t length = ::fgetxattr(from.number(), name.c_str(), value.data(), value.size());
    if (length < 0) return false;
    const auto bytes = static_cast<std::size_t>(length);
    return ::fsetxattr(to.number(), name.c_str(), value.data(), bytes, 0) == 0 || is_label;
  });
}
#endif
