#include "shared_map.h"

namespace addon {
namespace {

constexpr const char* kMemorySetting = "navigation/waypaint/index_memory_mb";
constexpr int kDefaultMegabytes = navlib::kDefaultMemoryBudget >> 20;

/// The editor only shows maps, so it spends no time on indexes.
navlib::BakeOptions indexOptions() {
    if (gd::singleton("Engine").call<bool>("is_editor_hint"))
        return {.memoryBudget = 0};
    const auto megabytes =
        gd::singleton("ProjectSettings").call<std::uint32_t>("get_setting_with_override", kMemorySetting);
    return {.memoryBudget =
                static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{megabytes} << 20, SIZE_MAX))};
}

} // namespace

SharedMap::SharedMap(navlib::World world, const Frame& frame)
    : frame_(frame),
      map_(*navlib::NavMap::bake(std::move(world), {.memoryBudget = 0})),
      idle_(map_.world().profiles.size()) {}

SharedMap::View SharedMap::names() { return {std::unique_lock(mutex_), map_.world()}; }

SharedMap::View SharedMap::view() {
    View locked = names();
    applyGathered();
    return locked;
}

int SharedMap::profileNamed(const std::string& name) {
    return name.empty() ? 0 : indexOf(names()->profiles, name, "profile");
}

navlib::NavMap& SharedMap::ready() {
    const View locked = view();
    if (!hasIndex_)
        map_.rebuildIndex(indexOptions()).orThrow();
    hasIndex_ = true;
    return map_;
}

void SharedMap::applyGathered() {
    if (!gathered_.empty())
        map_.apply(gathered_).orThrow();
    gathered_.clear();
}

void SharedMap::gather(navlib::Change change) {
    constexpr std::size_t kMostGathered = 1 << 16; // Each takes some hundred bytes.
    const std::scoped_lock lock(mutex_);
    gathered_.push_back(std::move(change));
    if (gathered_.size() < kMostGathered)
        return;
    // The map is being refilled, so one new index at the end is quicker than an update for each batch.
    if (std::exchange(hasIndex_, false))
        map_.rebuildIndex({.memoryBudget = 0}).orThrow();
    applyGathered();
}

void SharedMap::checkAndGather(navlib::Change change) {
    const std::scoped_lock lock(mutex_);
    if (const auto checked = map_.prepare(change); !checked.ok())
        navlib::throwError(checked.error());
    gather(std::move(change));
}

void SharedMap::applyNow(const navlib::Change& change) {
    const View locked = view();
    map_.apply(change).orThrow();
}

navlib::PreparedChange SharedMap::prepare() {
    const std::scoped_lock lock(mutex_);
    navlib::PreparedChange prepared = *map_.prepare(gathered_);
    gathered_.clear();
    return prepared;
}

navlib::Query SharedMap::borrow(int profile) {
    const std::scoped_lock lock(mutex_);
    const navlib::NavMap& map = ready();
    std::vector<navlib::Query>& idle = idle_[profile];
    if (idle.empty())
        return *navlib::Query::forProfile(map, profile);
    navlib::Query query = std::move(idle.back());
    idle.pop_back();
    return query;
}

void SharedMap::giveBack(int profile, navlib::Query query) {
    const std::scoped_lock lock(mutex_);
    idle_[profile].push_back(std::move(query));
}

void addMemorySetting() {
    const gd::Variant settings = gd::singleton("ProjectSettings");
    if (!settings.call<bool>("has_setting", kMemorySetting))
        settings.call("set_setting", kMemorySetting, kDefaultMegabytes);
    settings.call("set_initial_value", kMemorySetting, kDefaultMegabytes);
    settings.call("add_property_info",
                  gd::Dictionary::of({{"name", kMemorySetting},
                                      {"type", int{GDEXTENSION_VARIANT_TYPE_INT}},
                                      {"hint", gd::kHintRange},
                                      {"hint_string", "0,4096,1,or_greater,suffix:MiB"}}));
}

} // namespace addon
