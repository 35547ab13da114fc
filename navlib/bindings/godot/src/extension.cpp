#include "crowd.h"
#include "map_files.h"

#ifdef _WIN32
#define WAYPAINT_EXPORT __declspec(dllexport)
#else
#define WAYPAINT_EXPORT __attribute__((visibility("default")))
#endif

namespace {

void initialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        addon::addMemorySetting();
        addon::describeMap();
        addon::describeCrowd();
        gd::registerClasses();
        addon::addNavLoader();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        gd::loadHelp();
    }
}

void deinitialize(void* /*data*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        addon::removeNavLoader();
        gd::unregisterClasses();
    }
}

} // namespace

/// The `entry_symbol` of waypaint.gdextension.
extern "C" WAYPAINT_EXPORT GDExtensionBool waypaint_init(GDExtensionInterfaceGetProcAddress find,
                                                         GDExtensionClassLibraryPtr library,
                                                         GDExtensionInitialization* initialization) {
    gd::loadApi(find, library);
    const GDExtensionMainLoopCallbacks callbacks{nullptr, nullptr, addon::reloadChangedMaps};
    gd::api.register_main_loop_callbacks(library, &callbacks);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
    return 1;
}
