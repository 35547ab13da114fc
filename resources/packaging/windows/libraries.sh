# shellcheck shell=bash
# Cross-builds the libraries that Waypaint needs on Windows, in $mingw. A second run has nothing to compile.
# shellcheck source=navlib/bindings/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../navlib/bindings/common.sh"

need "${navlib_packages[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev libcli11-dev pkg-config
need_source highway libzstd libcsv
# Qt's code generators run here, and must be of the same minor version as the Qt that they work for.
DEBIAN_RELEASE=trixie need_source qt6-base qt6-svg mingw-w64
need_conda qt6-main 6.8.3

# cross SOURCE_FOLDER BUILD_FOLDER [CMAKE_ARG...] configures a project for Windows.
cross() {
    cmake -S "$1" -B "$2" -G Ninja --log-level=ERROR --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release "${for_windows[@]}" \
        "-DQT_HOST_PATH=$PWD/build/tools/qt6-main" -DCMAKE_INSTALL_MESSAGE=NEVER "${@:3}" >/dev/null
}

# library SOURCE [CMAKE_ARG...] installs one. A higher level than -O1 would take much longer to compile.
library() {
    cross "build/sources/$1" "$mingw/build/$1" "-DCMAKE_INSTALL_PREFIX=$mingw" \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG" "${@:2}"
    cmake --build "$mingw/build/$1" --target install
}

# What comes ready: libraries that are only headers, zlib, and the compiler's own.
compiler=x86_64-w64-mingw32-gcc-posix
mkdir -p "$mingw"/{bin,include,lib,share/cmake}
cp -rp /usr/include/{CLI,flatbuffers,xxhash.h} "$mingw/include"
cp -rp /usr/share/cmake/CLI11 "$mingw/share/cmake"
for name in libstdc++-6 libgcc_s_seh-1 libwinpthread-1 zlib1; do
    cp -p "$($compiler "-print-file-name=$name.dll")" "$mingw/bin"
done

# libcsv is under the LGPL, like Qt, so it stays a file that users can replace.
cp -p build/sources/libcsv/csv.h "$mingw/include"
[[ -f $mingw/bin/libcsv.dll ]] || $compiler -shared -O2 -I "$mingw/include" build/sources/libcsv/libcsv.c \
    -o "$mingw/bin/libcsv.dll" "-Wl,--out-implib,$mingw/lib/libcsv.dll.a"
library highway -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF -DBUILD_TESTING=OFF
library libzstd/build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF

# Qt talks to screen readers through UI Automation, whose headers are incomplete in Debian 12's MinGW.
install -Dp -m 644 -t "$mingw/include/automation" build/sources/mingw-w64/mingw-w64-headers/include/uiautomation*.h

# Qt, less what Waypaint does not use. Debian leaves out the sources for "tabletevent", so a pen acts as a mouse.
qt=(-DQT_UNITY_BUILD=ON -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DQT_GENERATE_SBOM=OFF)
library qt6-base "${qt[@]}" -DINPUT_opengl=no \
    "-DCMAKE_PROJECT_QtBase_INCLUDE=$PWD/resources/packaging/windows/adapt_qt.cmake" \
    -DFEATURE_{concurrent,dbus,network,printsupport,sql,xml,pkg_config,zstd,mimetype,itemmodeltester}=OFF \
    -DFEATURE_{vulkan,direct2d1_1,tabletevent,tuiotouch,systemtrayicon,pdf,textodfwriter,movie}=OFF \
    -DFEATURE_{graphicsview,mdiarea,wizard,calendarwidget,columnview,dial,lcdnumber,splashscreen}=OFF \
    -DFEATURE_{fontdialog,fontcombobox,style_windowsvista,style_windows11}=OFF \
    -DFEATURE_{stack_protector,stack_clash_protection,glibc_fortify_source,libstdcpp_assertions}=OFF \
    -DFEATURE_{trivial_auto_var_init_pattern,intelcet}=OFF
library qt6-svg "${qt[@]}"
