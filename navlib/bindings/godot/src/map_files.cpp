#include "map_files.h"

#include <chrono>
#include <filesystem>
#include <map>

namespace addon {
namespace {

using gd::Ref;
using gd::Variant;
using Bytes = std::vector<std::uint8_t>;

struct Watch {
    GDObjectInstanceID object = 0;
    std::string path;
    std::filesystem::path file;
    std::filesystem::file_time_type written = {};

    /// Notes the file's time. Godot's own counts whole seconds, and would miss a quick second export.
    bool wasWritten() {
        std::error_code missing;
        const auto now = std::filesystem::last_write_time(file, missing);
        return !missing && std::exchange(written, now) != now;
    }
};

std::mutex watchMutex;
std::map<const Map*, Watch> watches;

navlib::World worldOf(const Bytes& bytes) { return *navlib::decodeNav(std::as_bytes(std::span(bytes))); }

Bytes bytesOf(SharedMap& map) {
    const std::vector<std::byte> encoded = *navlib::encodeNav(*map.view());
    const auto* first = reinterpret_cast<const std::uint8_t*>(encoded.data());
    return {first, first + encoded.size()};
}

/// Through Godot, which also finds the file in an exported game's pack.
navlib::World readWorld(const std::string& path) {
    const Variant classes = gd::singleton("ClassDB");
    if (!classes.call<bool>("class_call_static", "FileAccess", "file_exists", path))
        throw gd::Error(path + ": there is no such file");
    const auto bytes = classes.call<Bytes>("class_call_static", "FileAccess", "get_file_as_bytes", path);
    auto world = navlib::decodeNav(std::as_bytes(std::span(bytes)));
    if (!world.ok())
        throw gd::Error(path + ": " + world.error().message);
    return *std::move(world);
}

Ref<Map> mapOfNav(navlib::World world) {
    const Frame frame(world.grid);
    return Ref<Map>::make(std::move(world), frame);
}

/// A resource is not indexed when it loads, since it may only be there to be duplicated.
Ref<Map> indexed(Ref<Map> map) {
    map->shared()->ready();
    return map;
}

Ref<Map> loadNav(const std::string& path) {
    const auto file = gd::singleton("ProjectSettings").call<std::string>("globalize_path", path);
    Watch watch{0, path, std::u8string(file.begin(), file.end())};
    watch.wasWritten();
    Ref<Map> map = mapOfNav(readWorld(path));
    if (gd::singleton("OS").call<bool>("has_feature", "editor")) {
        watch.object = gd::api.variant_get_object_instance_id(&map.object());
        const std::scoped_lock lock(watchMutex);
        watches[&*map] = std::move(watch);
    }
    return map;
}

/// What Godot saves and duplicates: a `.nav`, and how its cells are numbered.
gd::Dictionary dataOf(Map& map) {
    const auto shared = map.shared();
    const Numbering numbering = shared->frame().numbering();
    return gd::Dictionary::of({{"nav", bytesOf(*shared)},
                               {"region", shared->frame().region()},
                               {"tile_shape", static_cast<int>(numbering.shape)},
                               {"tile_layout", static_cast<int>(numbering.layout)},
                               {"vertical", numbering.isVertical}});
}

void setData(Map& map, const gd::Dictionary& data) {
    navlib::World world = worldOf(data.get<Bytes>("nav"));
    const Numbering numbering{static_cast<Numbering::Shape>(data.get<std::uint8_t>("tile_shape")),
                              static_cast<Numbering::Layout>(data.get<std::uint8_t>("tile_layout")),
                              data.get<bool>("vertical")};
    const Frame frame = Frame(numbering, data.get<Rect2i>("region"), {1, 1}, 1).placedAs(world.grid);
    map.replace(std::move(world), frame);
}

struct NavLoader : gd::Instance {
    static constexpr const char* kName = "WaypaintLoader";
    static constexpr const char* kParent = "ResourceFormatLoader";
};

void describeLoader() {
    gd::Class<NavLoader> c("Loads [code].nav[/code] files as [WaypaintMap] resources.",
                           "The add-on installs it, and scripts have no need of it.");
    c.override("_get_recognized_extensions()", [] { return std::vector<std::string>{"nav"}; });
    c.override("_handles_type(type)", [](const gd::StringName& type) {
        return gd::singleton("ClassDB").call<bool>("is_parent_class", Map::kName, type);
    });
    c.override("_get_resource_type(path)", [](const std::string& path) {
        return std::string(Variant::string(path).call<bool>("matchn", "*.nav") ? Map::kName : "");
    });
    c.override("_load(path, original_path, use_sub_threads, cache_mode)",
               [](const std::string& path, const std::string&, bool, int) {
                   constexpr int kFileCorrupt = 16; // Godot's ERR_FILE_CORRUPT.
                   try {
                       return loadNav(path).object();
                   } catch (const std::exception& error) {
                       gd::printError(error.what(), Map::kName);
                       return Variant::of(kFileCorrupt);
                   }
               });
}

GDObjectInstanceID loaderId = 0;

} // namespace

void addNavLoader() {
    const auto loader = Ref<NavLoader>::make();
    gd::singleton("ResourceLoader").call("add_resource_format_loader", loader);
    loaderId = gd::api.variant_get_object_instance_id(&loader.object());
}

void removeNavLoader() {
    gd::singleton("ResourceLoader")
        .call("remove_resource_format_loader",
              Variant::object(gd::api.object_get_instance_from_id(loaderId)));
}

void reloadChangedMaps() {
    using Clock = std::chrono::steady_clock;
    static Clock::time_point next;
    if (Clock::now() < next)
        return;
    next = Clock::now() + std::chrono::milliseconds(250);

    std::vector<std::pair<Variant, std::string>> changed;
    {
        const std::scoped_lock lock(watchMutex);
        for (auto& [map, watch] : watches) {
            if (watch.wasWritten())
                changed.emplace_back(Variant::object(gd::api.object_get_instance_from_id(watch.object)),
                                     watch.path);
        }
    }
    for (const auto& [object, path] : changed) {
        try {
            // It is null if another thread is freeing it.
            if (const Ref<Map> map(object); map) {
                navlib::World world = readWorld(path);
                const Frame frame(world.grid);
                map->replace(std::move(world), frame);
            }
        } catch (const std::exception& error) {
            gd::printError(std::string(error.what()).append(". The map stays as it was."), Map::kName);
        }
    }
}

void stopWatching(const Map& map) {
    const std::scoped_lock lock(watchMutex);
    watches.erase(&map);
}

void describeMapFiles(MapClass& c) {
    c.staticMethod(
        "load_nav(path)",
        "Returns a new map from a [code].nav[/code] file, with its index built. [method @GDScript.load] "
        "gives everyone the same map, and leaves its index to [method update]. Until the game is exported, "
        "both "
        "load the file again when it changes.",
        [](const std::string& path) { return indexed(loadNav(path)); });
    c.staticMethod("from_bytes(bytes)", "Returns a new map from the bytes of a [code].nav[/code] file.",
                   [](const Bytes& bytes) { return indexed(mapOfNav(worldOf(bytes))); });
    c.method("to_bytes()",
             "Returns a [code].nav[/code] file of the map, with every change. Its cells start at 0, 0. To "
             "keep the "
             "numbers of a [TileMapLayer], save the map with [ResourceSaver].",
             [](Map& map) { return bytesOf(*map.shared()); });
    c.property(
        "_data", "", [](Map& map) { return dataOf(map); },
        [](Map& map, const gd::Dictionary& data) { setData(map, data); },
        gd::kUsageStorage | gd::kUsageInternal);
    describeLoader();
}

} // namespace addon
