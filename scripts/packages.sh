# shellcheck shell=bash
# What the other scripts need installed, by Debian's and Homebrew's names, and how to get it.

# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build pkg-config libcli11-dev libdtl-dev libfmt-dev libgit2-dev
  libjemalloc-dev libre2-dev libutfcpp-dev libyaml-cpp-dev libyaml-dev nlohmann-json3-dev
  zlib1g-dev)
# shellcheck disable=SC2034
test_packages=(git libgmock-dev libgtest-dev openssl patch python3-pytest python3-yaml)
# shellcheck disable=SC2034
lint_packages=(clang-format clang-tidy mypy shellcheck)
homebrew_packages=(cli11 cmake fmt libgit2 libyaml ninja nlohmann-json pkgconf re2 utf8cpp yaml-cpp)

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

need_build_packages() {
  if [[ $(uname) != Darwin ]] || ! command -v brew >/dev/null; then
    need_packages "${build_packages[@]}"
  elif ! brew list --versions "${homebrew_packages[@]}" >/dev/null; then
    brew install "${homebrew_packages[@]}" >&2 </dev/null
  fi
}

# usage: from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$@"
}

# usage: unpack_foreign_packages FOLDER ARCH PACKAGE...
# Unpacks Debian's packages for another architecture. apt keeps its lists in FOLDER for this, so the
# system does not gain an architecture.
unpack_foreign_packages() (
  mkdir -p "$1/apt/partial"
  cd "$1" || return
  local file apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2"
    -o APT::Sandbox::User=root -o "Dir::State::Lists=$PWD/apt" -o Dir::State::Status=/dev/null
    -o "Dir::Cache=$PWD/apt")
  "${apt[@]}" update
  "${apt[@]}" download "${@:3}"
  for file in ./*.deb; do dpkg-deb --extract "$file" .; done
)
