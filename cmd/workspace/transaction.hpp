#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/system/files.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// Replaces all the files or, throwing, none.
///
/// Each new text is first staged beside its file. Once all are staged and the originals are seen to
/// be unchanged, a journal lists them, and they are renamed into place. So if the process is
/// killed, staged files without a journal can be deleted, and those with one can be moved in.
void write_rewrites(const Folder& root, const std::vector<Rewrite>& rewrites);

/// Whether this base name is that of a staged file or a journal.
bool is_temporary_name(std::string_view name);
bool is_journal(std::string_view path);

/// Deals with the temporary files of a killed rewrite, and returns how many files that replaced.
/// A file that has been edited since keeps its edits.
std::size_t finish_killed_rewrite(const Folder& root, const std::vector<std::string>& leftovers);

}  // namespace migrate::cli
