// What the WebAssembly module needs beside the C API: ways to call back into JavaScript.
#include <navlib/navlib_c.h>

#include <new>

extern "C" {

[[clang::import_module("host"), clang::import_name("isGoal")]] bool hostIsGoal(void* context,
                                                                               NavlibCell cell);
[[clang::import_module("host"), clang::import_name("outOfMemory")]] void hostOutOfMemory();

[[clang::export_name("host_predicate")]] NavlibIsGoal* hostPredicate() { return hostIsGoal; }
}

namespace {

const std::new_handler noHandler = std::set_new_handler(hostOutOfMemory);

} // namespace
