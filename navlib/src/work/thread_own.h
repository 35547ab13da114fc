#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace navlib::detail {

/// The calling thread's own `T`, which is destroyed when the thread ends. Use it in place of a `thread_local`
/// that has a destructor: MinGW frees such a variable first, and destroys it afterwards (GCC's bug 83562).
template <class T> T& threadOwn() {
#ifdef __MINGW32__
    thread_local T* own = nullptr;
    if (own == nullptr) {
        own = new T();
        abi::__cxa_thread_atexit([](void* object) { delete static_cast<T*>(object); }, own, nullptr);
    }
    return *own;
#else
    thread_local T own;
    return own;
#endif
}

} // namespace navlib::detail
