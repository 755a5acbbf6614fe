#include "transforms/views/files/skip_reasons.hpp"

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

std::string_view reason_for_folder(std::string_view name) {
  if (one_of(name, {"vendor", "node_modules"})) return "vendored";
  if (name == "versioned_docs") return "documentation of an earlier release";
  if (equal_ignoring_case(name, "changelog") || equal_ignoring_case(name, "changelogs"))
    return "changelog";
  if (one_of(name, {"v1alpha2", "v1alpha3", "v1alpha4", "v1alpha5"})) {
    return "in a folder named after an old API version";
  }
  return {};
}

bool is_changelog(std::string_view path) {
  const std::string name = replace_all(lowercase(base_name(path)), "_", "-");
  if (!one_of(extension_of(name), {"", "md", "markdown", "txt", "rst", "adoc", "org"}))
    return false;
  return name.starts_with("changelog") || name.starts_with("release-notes") ||
         one_of(name.substr(0, name.find('.')), {"changes", "history", "news", "releasenotes"});
}

bool is_generated(const Source& source) {
  if (base_name(source.path()).starts_with("zz_generated")) return true;
  // Go's convention, which other generators follow. A licence header may come first.
  constexpr std::size_t kHeader = 2048;
  const std::string_view text = source.text().substr(0, kHeader);
  const std::size_t mark = text.find("DO NOT EDIT");
  if (mark == npos) return false;
  const std::string line = lowercase(Span(line_start(text, mark), line_end(text, mark)).of(text));
  return contains(line, "generated") && one_of(line.substr(0, 1), {"#", "/", "<"});
}

}  // namespace

std::string_view reason_to_skip(const Source& source) {
  const File& file = source.file();
  if (!file.skip_reason.empty()) return file.skip_reason;
  if (file.named_length >= file.path.size()) return {};
  for (const std::string_view folder :
       split(folder_of(std::string_view(file.path).substr(file.named_length)), '/')) {
    if (const std::string_view reason = reason_for_folder(folder); !reason.empty()) return reason;
  }
  if (is_changelog(file.path)) return "changelog";
  return is_generated(source) ? "generated" : "";
}

bool is_encrypted(const Source& source) {
  const std::string_view text = source.text();
  if (!contains(text, "ENC[AES256_GCM,")) return false;
  return contains(text, "\nsops:") || contains(text, "\"sops\"") || contains(text, "sops_mac");
}

}  // namespace migrate
