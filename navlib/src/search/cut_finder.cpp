#include "search/cut_finder.h"

// Any way that the walls break enters and leaves by positions that lose an edge. While those stay joined, it
// can go round. So the search spreads from all of them at once, and ends when at most one group still grows:
// within a few cells of most towers, and after the smaller side of a real cut.
namespace navlib::detail {
namespace {

constexpr std::uint32_t kNoGroup = ~std::uint32_t{0};

} // namespace

bool CutFinder::cutsOff(const Graph& graph, std::span<const CellId> starts, std::span<const CellId> goals,
                        std::span<const Cell> walls, const std::function<bool(CellId)>& reachesGoal) {
    view_.bind(graph);
    view_.block(walls);
    seedGroups(walls);
    growGroups();
    std::size_t unsealed = 0;
    for (std::uint32_t group = 0; group < groups_.size(); ++group)
        unsealed += static_cast<std::size_t>(merged_.rootOf(group) == group && !groups_[group].isSealed());
    std::size_t lostGoals = 0;
    for (const CellId goal : goals) {
        Group* group = sealedGroupOf(goal);
        if (group != nullptr)
            group->hasGoal = true;
        lostGoals += static_cast<std::size_t>(group != nullptr || !view_.fits(goal));
    }
    bool hasSearched = false;
    const auto hasNoWay = [&](CellId start) {
        if (const Group* group = sealedGroupOf(start))
            return !group->hasGoal;
        if (!view_.fits(start) || lostGoals == goals.size())
            return true;
        if (lostGoals == 0 && unsealed <= 1)
            return false; // It has whatever way it had.
        if (!std::exchange(hasSearched, true))
            ways_.find(view_, starts, goals);
        return !ways_.exists(start);
    };
    return std::ranges::any_of(starts, [&](CellId start) { return hasNoWay(start) && reachesGoal(start); });
}

void CutFinder::seedGroups(std::span<const Cell> walls) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    labels_.resize(layout.size(), kNoGroup);
    for (const CellId id : queue_)
        labels_[id] = kNoGroup;
    queue_.clear();
    groups_.clear();
    merged_.clear();
    const auto seed = [&](CellId id) {
        if (labels_[id] != kNoGroup || !view_.fits(id))
            return;
        queue_.push_back(id);
        labels_[id] = merged_.add();
        groups_.emplace_back();
    };
    const auto seedAt = [&](Cell position) {
        const CellId id = layout.idOf(position);
        for (const Way way : kWays) {
            if (graph.fits(id) && view_.moves(id, way) != graph.moves(id, way))
                seed(id);
            if (!view_.fits(id))
                view_.forEachLink(id, way, [&](const LinkEdge& link) { seed(link.there); });
        }
    };
    for (const Cell wall : walls) {
        if (layout.contains(wall))
            forEachCell(graph.positionsNear(Rect::of(wall)), seedAt);
    }
}

void CutFinder::growGroups() {
    const Graph& graph = view_.graph();
    std::size_t growing = groups_.size();
    for (std::size_t done = 0; growing > 1; ++done) {
        const CellId id = queue_[done];
        const bool isSeed = done < groups_.size(); // The others have all their moves still.
        const unsigned out = isSeed ? view_.moves(id) : graph.moves(id);
        const unsigned in = isSeed ? view_.moves(id, Way::Backward) : graph.moves(id, Way::Backward);
        std::uint32_t root = merged_.rootOf(labels_[id]);
        Group group = groups_[root];
        group.isDirected = group.isDirected || out != in || graph.hasLinks(id);
        forEachDirection(out & in, [&](unsigned d) {
            const CellId next = view_.layout().neighbour(id, d);
            if (labels_[next] == kNoGroup) {
                queue_.push_back(next);
                labels_[next] = root;
                ++group.waiting;
            } else if (const std::uint32_t other = merged_.rootOf(labels_[next]); other != root) {
                group.waiting += groups_[other].waiting;
                group.isDirected = group.isDirected || groups_[other].isDirected;
                merged_.unite(root, other);
                root = merged_.rootOf(root);
                --growing;
            }
        });
        growing -= static_cast<std::size_t>(--group.waiting == 0);
        groups_[root] = group;
    }
}

CutFinder::Group* CutFinder::sealedGroupOf(CellId id) {
    Group* group = labels_[id] == kNoGroup ? nullptr : &groups_[merged_.rootOf(labels_[id])];
    return group != nullptr && group->isSealed() ? group : nullptr;
}

} // namespace navlib::detail
