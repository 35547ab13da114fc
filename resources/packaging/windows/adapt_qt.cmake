# Changes to the build of Qt's base, which includes this file. They wait until its targets exist.

# Qt's unity build passes over two of its largest libraries. This takes them in, which saves much of the time.
function(unite_qt)
    set_target_properties(BundledHarfbuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    get_target_property(sources BundledHarfbuzz SOURCES)
    list(FILTER sources EXCLUDE REGEX "hb-subset") # Qt calls none of that.
    set_property(TARGET BundledHarfbuzz PROPERTY SOURCES ${sources})
    list(TRANSFORM sources PREPEND src/3rdparty/harfbuzz-ng/)
    set_property(SOURCE ${sources} TARGET_DIRECTORY BundledHarfbuzz PROPERTY SKIP_UNITY_BUILD_INCLUSION OFF)

    set_target_properties(Gui PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources Gui SOURCES)
    list(FILTER sources EXCLUDE REGEX "/qcss") # Their names clash with others.
    foreach(source IN LISTS sources)
        # The sources for Windows alone are in other folders, and stay apart too.
        if(source MATCHES "^(accessible|image|itemmodels|kernel|math3d|painting|text|util)/[^/]*\\.cpp$")
            set_property(SOURCE src/gui/${source} TARGET_DIRECTORY Gui PROPERTY UNITY_GROUP ${CMAKE_MATCH_1})
        endif()
    endforeach()
endfunction()
cmake_language(DEFER CALL unite_qt)

# The newer headers for screen readers, which libraries.sh has put there.
cmake_language(DEFER CALL target_include_directories QWindowsIntegrationPlugin SYSTEM PRIVATE
               ${CMAKE_INSTALL_PREFIX}/include/automation)

# Compiled regular expressions keep a thread_local stack, which MinGW destroys after it has freed it (GCC's bug 83562).
# A thread that had matched one could crash as it ended.
cmake_language(DEFER CALL target_compile_definitions BundledPcre2 PRIVATE PCRE2_DISABLE_JIT)
