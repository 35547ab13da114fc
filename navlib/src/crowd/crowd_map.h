#pragma once

#include "graph/graph.h"
#include "navlib/query.h"

#include <optional>

namespace navlib::detail {

/// What the agents of one profile have in common.
struct AgentKind {
    std::shared_ptr<const Graph> held; ///< Null until an agent has the profile.
    std::vector<CellId> body;          ///< Added to the agent's cell, these give the cells that it covers.
    /// Of a straight and of a diagonal move, if every cell costs the same; else 0.
    std::array<float, 2> evenCosts = {};

    /// As `Graph::edgeCosts`.
    HWY_INLINE std::array<float, kDirectionCount> moveCosts(CellId id, Way way) const {
        const auto [straight, diagonal] = evenCosts;
        std::array costs{straight, diagonal, straight, diagonal, straight, diagonal, straight, diagonal};
        if (straight == 0)
            std::ranges::transform(held->edgeCosts(id, way), costs.begin(),
                                   [](double cost) { return static_cast<float>(cost); });
        return costs;
    }
    const Graph& graph() const { return *held; }
    /// The cost of a straight move here, which is what a tick of waiting is held to be worth.
    float unitAt(CellId id) const { return static_cast<float>(held->length(0)) * held->cost(id); }
};

/// A crowd's view of its map, which stays the same from one `catchUp` to the next.
class CrowdMap {
public:
    explicit CrowdMap(const NavMap& map);
    CrowdMap(const CrowdMap& other);
    CrowdMap& operator=(const CrowdMap&) = delete;
    ~CrowdMap() = default;

    /// Takes the map's latest revision, and makes sure that `profile` has its kind.
    void catchUp(std::optional<int> profile = {});
    /// The profiles whose graphs or markers have changed since the last call.
    ProfileMask takeChanges() { return std::exchange(changes_, 0); }

    const SharedWorld& world() const { return *world_; }
    const Layout& layout() const { return embedding_.layout(); }
    const Embedding& embedding() const { return embedding_; }
    const AgentKind& kind(int profile) const { return kinds_[profile]; }
    /// A copy of the crowd has queries of its own.
    Query& query(int profile) { return *queries_[profile]; }

    /// These convert between the game's cells and navlib's ids.
    CellId idOf(Cell cell) const { return layout().idOf(embedding_.toPlane(cell)); }
    Cell cellOf(CellId id) const { return embedding_.toGrid(layout().cellOf(id)); }
    /// The middle of the body, in the game's world.
    Point positionOf(CellId id, int profile) const;

private:
    NavMap map_;
    std::uint64_t revision_ = 0;
    ProfileMask changes_ = 0;
    std::shared_ptr<const SharedWorld> world_;
    Embedding embedding_;
    std::vector<AgentKind> kinds_;              ///< By profile.
    std::vector<std::optional<Query>> queries_; ///< Likewise, for those that are in use.
};

} // namespace navlib::detail
