# Shared by the scripts in this folder: installs Debian packages and builds Apus.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
jobs=${APUS_JOBS:-$(nproc)}

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs what the build needs, and any further packages named.
install_packages() {
    install_missing gcc libc6-dev binutils cmake ninja-build \
        libunistring-dev libxxhash-dev libjansson-dev libgc-dev "$@"
    local version
    version=$(gcc -dumpversion)
    install_missing "libgccjit-$version-dev" "libstdc++-$version-dev"
}

# The arguments go to CMake.
configure() {
    local generator=()
    [[ -f $build/CMakeCache.txt ]] || generator=(-G Ninja)
    cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

build_target() {
    cmake --build "$build" --parallel "$jobs" --target "$1"
}
