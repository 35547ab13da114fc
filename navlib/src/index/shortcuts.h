#pragma once

#include "index/label.h"

namespace navlib::detail {

/// Where a graph has become cheaper or more open since its index was made. With these, an index that is
/// behind still gives a lower bound on every path: a path that beats the index's must pass one of them.
///
/// A *site* is a connected set of improved edges. The bound lets a path cross a site for nothing.
class Shortcuts {
public:
    /// Null if they are too many to be worth the look-ups. Sites that `earlier` has too are taken from it.
    static std::shared_ptr<const Shortcuts> find(const std::shared_ptr<const Index>& index,
                                                 const Graph& graph, const Shortcuts* earlier, Effort& spent);
    /// The sites alone, which is not enough for `bound`. Edges that `lesser` lacks count as improved too.
    static std::shared_ptr<Shortcuts> findSites(const std::shared_ptr<const Index>& index, const Graph& graph,
                                                const Graph* lesser, const Shortcuts* earlier, Effort& spent,
                                                std::size_t mostSites);

    std::size_t siteCount() const { return sites_.size(); }
    std::span<const Cell> cells(std::size_t site) const { return sites_[site]->cells; }
    /// Forward, of the costs from the site.
    const Label& label(std::size_t site, Way way) const {
        return sites_[site]->labels[index_->dissection().root().tableFor(way)];
    }

    /// Fills `costs`, by site, with a lower bound on the way from it to some cells or, backward, from those
    /// to it. `ends` is their label for the other way.
    void bound(std::span<const Cell> cells, const Label& ends, Way way, std::vector<float>& costs) const;

    /// The same, for ways that pass no other site.
    float boundDirectly(std::size_t site, std::span<const Cell> cells, const Label& ends, Way way) const;

private:
    struct Site {
        std::vector<Cell> cells;     ///< In row order.
        std::array<Label, 2> labels; ///< By `Way`. Only the first, unless the index is directed.
    };

    void findGaps();

    std::shared_ptr<const Index> index_;
    std::vector<std::shared_ptr<const Site>> sites_;
    std::vector<float> gaps_; ///< A row for each site: a lower bound on the way to each.
};

} // namespace navlib::detail
