#pragma once

#include <string>
#include <string_view>

#include "cmd/git/repository.hpp"

namespace migrate::cli {

/// Signs a commit's text with the program and key that git would use: OpenPGP, X.509 or SSH.
std::string sign_commit(const GitRepository& repository, std::string_view commit,
                        const git_signature& committer);

}  // namespace migrate::cli
