# shellcheck shell=bash
# What the other scripts need installed, by Debian's names, and how to get it.

# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build pkg-config libcli11-dev libdtl-dev libfmt-dev libgit2-dev
  libjemalloc-dev libre2-dev libutfcpp-dev libyaml-cpp-dev libyaml-dev nlohmann-json3-dev
  zlib1g-dev)
# shellcheck disable=SC2034
test_packages=(git libgmock-dev libgtest-dev openssl patch python3-pytest python3-yaml)
# shellcheck disable=SC2034
lint_packages=(clang-format clang-tidy mypy shellcheck)

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs the missing ones on Debian and Ubuntu. Elsewhere it can only name them.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This needs your system's equivalents of: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2 </dev/null
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}" >&2 </dev/null
}
