#pragma once

#include "map/map_data.h"

namespace navlib::detail {

/// Where a map has changed lately, for one profile. It compares the revisions that it is shown.
class ChangeLog {
public:
    struct Entry {
        std::uint64_t revision; ///< The first that it was seen in.
        Rect area;              ///< On the plane. No move or line outside it is affected.
    };

    void catchUp(const Revision& now, std::size_t profile) {
        if (!seen_ || latest_ != now.number)
            record(now.profiles[profile].graph, now.number);
    }
    /// What has changed between an earlier revision and the last one shown. Without one, or if it is too
    /// long ago, that is the whole plane.
    std::span<const Entry> since(std::optional<std::uint64_t> earlier) const;

private:
    static constexpr std::size_t kMostEntries = 64;

    void addChanges(const Graph& graph, std::uint64_t revision);
    void record(const std::shared_ptr<const Graph>& graph, std::uint64_t revision);

    std::shared_ptr<const Graph> seen_;
    std::uint64_t latest_ = 0;
    std::uint64_t oldest_ = 0; ///< The entries hold every change after this revision.
    std::vector<Entry> entries_;
};

} // namespace navlib::detail
