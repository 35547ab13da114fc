# shellcheck shell=bash
# What ./dev and each package's scripts share. Sourcing it goes to the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# shellcheck disable=SC2034 # The scripts use these.
{
    packages=$PWD/build/packages
    version=$(sed -n 's/^project(navlib VERSION \([0-9.]*\).*/\1/p' navlib/CMakeLists.txt)
    native=$PWD/build/native
    windows=$PWD/build/windows # Like $native, once the Windows package has been built.
    mingw=$PWD/build/mingw     # The libraries that it builds on.
    for_windows=(--toolchain "$PWD/resources/packaging/windows/mingw.cmake" "-DCMAKE_PREFIX_PATH=$mingw")
}
mkdir -p "$packages"
navlib_packages=(g++ cmake ninja-build libflatbuffers-dev flatbuffers-compiler libxxhash-dev)

# need PACKAGE... installs those of Debian's packages that are missing.
need() {
    command -v dpkg-query >/dev/null || return 0
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_conda NAME VERSION installs a conda-forge package in build/tools/NAME, and puts it on the PATH.
need_conda() {
    local prefix=$PWD/build/tools/$1
    [[ -d $prefix/conda-meta ]] || micromamba create -y -q -p "$prefix" -c conda-forge "$1=$2"
    PATH=$prefix/bin:$PATH
}

# need_source NAME... unpacks Debian's source packages in build/sources/NAME. It changes none of apt's own files.
# They come from this machine's release, or from the one that DEBIAN_RELEASE names.
need_source() (
    local name missing=()
    for name in "$@"; do
        [[ -d build/sources/$name ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    need dpkg-dev
    mkdir -p build/sources/apt/lists/partial
    cd build/sources/apt
    apt-get indextargets --format "deb-src \$(REPO_URI) ${DEBIAN_RELEASE:-\$(RELEASE)} \$(COMPONENT)" \
        'Identifier: Packages' "Origin: $(dpkg-vendor --query Vendor)" ${DEBIAN_RELEASE:+'Label: Debian'} |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    "${apt[@]}" update
    "${apt[@]}" source "${missing[@]}" >/dev/null
    for name in "${missing[@]}"; do
        mv "$name"-*/ "../$name"
    done
)

# install_navlib PREFIX [CMAKE_ARG...] installs an optimised navlib, with Highway inside. The arguments may name
# another toolchain.
install_navlib() {
    need "${navlib_packages[@]}"
    need_source highway xxhash flatbuffers
    local name sources=()
    for name in highway xxhash flatbuffers; do
        sources+=("-DFETCHCONTENT_SOURCE_DIR_NAVLIB_${name^^}=$PWD/build/sources/$name")
    done
    cmake -S navlib -B "$1/build" -G Ninja --log-level=WARNING --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release \
        "-DCMAKE_INSTALL_PREFIX=$1" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER \
        -DCMAKE_UNITY_BUILD=ON -DNAVLIB_EMBED_HIGHWAY=ON "${sources[@]}" "${@:2}" >/dev/null
    cmake --build "$1/build" --target install
}

# Makes $native/lib/libnavlib_c.so, which needs only the C library. $native is also a prefix for
# find_package(navlib), whose static library can go into a plug-in.
install_native() {
    install_navlib "$native" -DNAVLIB_SHARED=ON \
        "-DCMAKE_SHARED_LINKER_FLAGS=-static-libstdc++ -static-libgcc -Wl,--gc-sections -s"
}

# The other packages hold a library for Windows too, once `./dev package windows` has run.
has_windows() { [[ -f $windows/bin/navlib_c.dll ]]; }

# Brings navlib in $windows up to date.
install_windows() {
    cmake --build "$windows/build" --target navlib_c
    cmake --install "$windows/build" --component navlib --prefix "$windows" --strip
}

# notices [TITLE FILE]... prints the notices of the code inside navlib, and of any more that a package holds.
notices() {
    echo "This package holds code from the projects below. Each notice applies to that code alone."
    set -- "Highway (Copyright 2019-2022 Google LLC) and FlatBuffers (Copyright 2014 Google Inc.)" \
        /usr/share/common-licenses/Apache-2.0 "$@"
    ! has_windows || set -- "$@" "MinGW-w64, in the files for Windows" /usr/share/doc/mingw-w64-common/copyright
    printf '\n==== xxHash\n\n'
    sed -n '/Copyright/,/SUCH DAMAGE/{s/^ \* \?//p;/SUCH DAMAGE/q}' /usr/include/xxhash.h
    while (($#)); do
        printf '\n==== %s\n\n' "$1"
        cat "$2"
        shift 2
    done
}

# Makes an empty folder outside the checkout, $outside, which goes when the script ends.
make_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
}
