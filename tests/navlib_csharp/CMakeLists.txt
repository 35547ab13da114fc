find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME navlib_csharp/generated
             COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/navlib/bindings/generator/csharp.py --check)
endif()

find_program(MCS mcs)
find_program(MONO mono)
if(NOT TARGET navlib_c)
    return()
endif()
if(NOT MCS OR NOT MONO)
    message(WARNING "The C# tests are left out: they need Mono")
    return()
endif()

# Mono looks for a native library beside the assembly.
file(GLOB wrapper CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/navlib/bindings/csharp/*.cs)
file(GLOB tests CONFIGURE_DEPENDS Tests*.cs)
add_custom_command(
    OUTPUT Navlib.dll Tests.exe
    COMMAND ${MCS} -warnaserror -langversion:7 -unsafe -optimize -target:library -out:Navlib.dll ${wrapper}
    COMMAND ${MCS} -warnaserror -codepage:utf8 -r:Navlib.dll -out:Tests.exe ${tests}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:navlib_c> .
    DEPENDS ${wrapper} ${tests} navlib_c
    VERBATIM)
add_custom_target(test_navlib_csharp ALL DEPENDS Tests.exe)
add_test(NAME navlib_csharp/wrapper COMMAND ${MONO} Tests.exe)

add_custom_target(bench_csharp
    COMMAND ${MCS} -warnaserror -optimize -r:Navlib.dll -out:Bench.exe ${CMAKE_CURRENT_SOURCE_DIR}/Bench.cs
    COMMAND ${MONO} Bench.exe
    USES_TERMINAL VERBATIM)
add_dependencies(bench_csharp test_navlib_csharp)
