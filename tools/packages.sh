# The Debian packages that the scripts need, and how to get them.

build_packages=(g++ cmake ninja-build libboost-program-options-dev libfmt-dev libspdlog-dev libyaml-cpp-dev
  nlohmann-json3-dev zlib1g-dev libjs-dygraphs doctest-dev python3)
test_packages=(git chromium nodejs npm dpkg-dev file)
lint_packages=(clang-format clang-tidy mypy nodejs npm)
slow_test_packages=(clang libclang-rt-dev)

name_packages() {
  echo "gcsim needs these Debian packages, or your system's equivalents: $*" >&2
}

has_package() {
  dpkg-query -W -f='${Status}' "$1" 2>/dev/null | grep -q 'ok installed' || command -v "${1/nodejs/node}" >/dev/null
}

# Without apt it does nothing, and the build names the packages if it finds one missing.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do has_package "$package" || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  if ! { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2 </dev/null; then
    name_packages "${missing[@]}"
    return 1
  fi
}

# Playwright, ESLint and TypeScript, for the lesson page's tests and lint.
install_node_packages() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
}
