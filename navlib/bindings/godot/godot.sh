# shellcheck shell=bash
# What the add-on's scripts share. It sets GODOT, to a program that is Godot 4.
# shellcheck source=navlib/bindings/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

# Debian's stable releases have only Godot 3. This unpacks the package of "unstable" with the libraries that it
# needs, which run through their own loader. It installs nothing, and changes none of apt's own files.
unpack_godot() (
    mkdir -p "$1"/apt/{lists,archives}/partial
    cd "$1"
    # shellcheck disable=SC2016 # This is apt's variable.
    apt-get indextargets --format 'deb $(REPO_URI) unstable main' 'Identifier: Packages' 'Label: Debian' |
        sort -u >apt/sources.list
    local package apt=(apt-get -qq -o "Dir::Etc::SourceList=$1/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$1/apt/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$1/apt"
        -o Debug::NoLocking=true)
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends godot
    for package in apt/archives/{godot_,lib,zlib}*.deb; do
        [[ $package == */libllvm* ]] || dpkg-deb -x "$package" . # Only a graphics driver needs LLVM.
    done
    rm -r apt
    local libraries=$1/usr/lib/x86_64-linux-gnu
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$libraries/ld-linux-x86-64.so.2" \
        "$libraries:$libraries/pulseaudio" "$1/usr/bin/godot" >godot
    chmod +x godot
)

if ! GODOT=${GODOT:-$(command -v godot)}; then
    GODOT=$PWD/build/tools/godot/godot
    [[ -x $GODOT ]] || unpack_godot "${GODOT%/*}"
fi

# run_godot PROJECT ARG... runs Godot with no display, and with settings of its own. Godot goes on after an
# error in a script, so any that it prints counts as a failure, except where a test expects one.
run_godot() {
    local log=$1/.godot-log
    XDG_CONFIG_HOME=$1/.home XDG_DATA_HOME=$1/.home XDG_CACHE_HOME=$1/.home \
        timeout 600 "$GODOT" --headless --no-header --path "$@" 2>&1 |
        sed -u '/^BEGIN expected error/,/^END expected error/d' | tee "$log"
    ! grep -qE '^(SCRIPT )?(ERROR|WARNING)' "$log"
}

# make_project FOLDER unpacks the package in a new project, where GDScript's warnings are errors, and imports it.
make_project() {
    need unzip
    mkdir -p "$1"/{docs,.godot}
    unzip -q "$packages/waypaint-godot-$version.zip" -d "$1"
    cp -r tests/navlib_godot/project/. "$1"
    cp tests/conformance/{cases.txt,*.nav} "$1"
    cp docs/navlib-godot*.md "$1/docs"
    # Godot 4.6 crashes if it quits right after finding a new extension, whichever that is (its issue 111048).
    echo res://addons/waypaint/waypaint.gdextension >"$1/.godot/extension_list.cfg"
    run_godot "$1" --import --quiet
}
