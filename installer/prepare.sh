# shellcheck shell=bash
# What installer/run.sh, tests/run.sh and .ci/run share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# An environment made from environment.yml brings its own compiler and libraries, so it gets its own build folder.
in_conda_environment() {
    [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/lib/cmake/Qt6 ]]
}
if in_conda_environment; then
    build=$root/build-conda
fi

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "These Debian packages are missing, and will now be installed: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

install_dependencies() {
    local packages
    if in_conda_environment; then
        return
    elif command -v apt-get >/dev/null; then
        mapfile -t packages < <(grep -v '^#' "$root/installer/packages.txt")
        install_missing "${packages[@]}"
    else
        echo "Nothing is installed for you without apt. installer/packages.txt lists what the build needs." >&2
    fi
}

build_targets() {
    cmake -S "$root" -B "$build" --preset release --log-level=WARNING \
        -DINQUEST_WARNINGS_AS_ERRORS="${INQUEST_WARNINGS_AS_ERRORS:-OFF}" -DCMAKE_UNITY_BUILD="${INQUEST_UNITY_BUILD:-OFF}"
    cmake --build "$build" --parallel "$(nproc)" --target "$@"
}
