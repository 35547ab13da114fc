#pragma once

#include "frame.h"

#include <navlib/navlib.h>

#include <memory>
#include <mutex>

namespace addon {

/// The index of the item with this name. It throws if there is none. `kind` is such as "door".
template <class Named>
int indexOf(const std::vector<Named>& items, const std::string& name, const char* kind) {
    const int index = navlib::indexOfName(items, name);
    if (index < 0)
        throw gd::Error(std::string("no ").append(kind).append(" is named '").append(name).append("'"));
    return index;
}

/// A navlib map that any thread may ask and change. Scripts change one cell at a time, so changes are
/// gathered, and applied as one when something looks at the map.
class SharedMap {
public:
    /// The world, with every change so far. Nothing changes it while this exists.
    class View {
    public:
        const navlib::World& operator*() const { return world_; }
        const navlib::World* operator->() const { return &world_; }

    private:
        friend SharedMap;
        View(std::unique_lock<std::recursive_mutex> lock, const navlib::World& world)
            : lock_(std::move(lock)), world_(world) {}

        std::unique_lock<std::recursive_mutex> lock_;
        const navlib::World& world_;
    };

    /// The index waits for `ready`, so that a map can be filled first.
    SharedMap(navlib::World world, const Frame& frame);

    const Frame& frame() const { return frame_; }
    View view();
    /// The lists' names and the profiles' sizes, which no gathered change touches.
    View names();
    /// The first profile for an empty name.
    int profileNamed(const std::string& name);
    int sizeOf(int profile) { return names()->profiles[profile].size; }

    /// Applies the changes and builds an index that is missing. Do not read the result's `world()`.
    navlib::NavMap& ready();

    /// For a change that navlib is sure to accept, and that adds to and removes from no list.
    void gather(navlib::Change change);
    /// For one that it may refuse: then this throws.
    void checkAndGather(navlib::Change change);
    /// For one that adds or removes.
    void applyNow(const navlib::Change& change);
    /// Takes the gathered changes away.
    navlib::PreparedChange prepare();

    /// A query has working memory for the whole map, so they are used again.
    navlib::Query borrow(int profile);
    void giveBack(int profile, navlib::Query query);

private:
    void applyGathered();

    const Frame frame_;
    std::recursive_mutex mutex_;
    navlib::NavMap map_;
    bool hasIndex_ = false;
    std::vector<navlib::Change> gathered_;
    std::vector<std::vector<navlib::Query>> idle_; ///< By profile.
};

/// Adds the project setting for the indexes' memory.
void addMemorySetting();

} // namespace addon
