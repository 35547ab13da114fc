#include "index/entry_cache.h"

#include <hwy/cache_control.h>

#include <cstring>

namespace navlib::detail {
namespace {

/// With the ring, that makes a little over a megabyte.
constexpr std::size_t kMostSlots = 1 << 14;
constexpr std::size_t kSlotsPerSubdomain = 16;
constexpr std::size_t kWordsPerSlot = 16;
constexpr std::size_t kLongestWay = 1000; ///< In points.

} // namespace

void EntryCache::bind(const Index& index) {
    if (serial_ == index.serial())
        return;
    oldest_ = next_;
    const std::size_t wanted = std::bit_ceil(kSlotsPerSubdomain * index.dissection().idCount());
    if (const std::size_t count = std::clamp<std::size_t>(wanted, 256, kMostSlots); count > slots_.size()) {
        serial_ = 0; // In case memory runs out.
        slots_.clear();
        // A record may run past the ring's end.
        ring_ = TableMemory((count * kWordsPerSlot + kLongestWay) * sizeof(CellKey) + sizeof(Header));
        slots_.assign(count, 0);
        ringWords_ = count * kWordsPerSlot;
        shift_ = 64 - 8 - std::countr_zero(count);
    }
    serial_ = index.serial();
}

void EntryCache::prefetch(Key key) const { hwy::Prefetch(&slots_[hashOf(key) >> 8]); }

std::optional<double> EntryCache::recall(Key key, std::vector<Waypoint>& points) const {
    const std::uint64_t hash = hashOf(key);
    const std::uint64_t slot = slots_[hash >> 8];
    const std::uint64_t place = slot >> 8;
    if (((slot ^ hash) & 0xFF) != 0 || place < oldest_)
        return std::nullopt;
    const CellKey* record = reinterpret_cast<const CellKey*>(ring_.data()) + (place & (ringWords_ - 1));
    Header header;
    std::memcpy(&header, record, sizeof header);
    if (header.key != key)
        return std::nullopt;
    const std::span keys(record + sizeof header / sizeof(CellKey), header.count);
    points.resize(points.size() + keys.size());
    std::ranges::transform(keys, points.data() + points.size() - keys.size(),
                           [](CellKey each) { return Waypoint{cellAt(each)}; });
    return header.cost;
}

void EntryCache::remember(Key key, std::span<const Waypoint> points, double cost) {
    if (points.size() > kLongestWay)
        return;
    CellKey* record = reinterpret_cast<CellKey*>(ring_.data()) + (next_ & (ringWords_ - 1));
    const Header header{key, cost, points.size()};
    std::memcpy(record, &header, sizeof header);
    CellKey* keys = record + sizeof header / sizeof(CellKey);
    int links = kNoLink;
    for (const Waypoint& point : points) {
        *keys++ = detail::keyOf(point.cell);
        links = std::max(links, point.link);
    }
    const std::uint64_t hash = hashOf(key);
    if (links == kNoLink)
        slots_[hash >> 8] = next_ << 8 | (hash & 0xFF);
    next_ += static_cast<std::uint64_t>(keys - record);
    oldest_ = std::max(oldest_ + ringWords_, next_) - ringWords_;
}

} // namespace navlib::detail
