#pragma once

#include "index/crew.h"
#include "index/part.h"
#include "index/runs.h"

namespace navlib::detail {

/// Larger parts have tables under any budget: searching them would be no quicker than A*.
inline constexpr std::size_t kMaxSearchedCells = 16384;

/// Whether two graphs of one world join the same cells, at whatever costs.
bool haveSameEdges(const Graph& a, const Graph& b);

/// A graph's cells as a tree of parts, such that every edge joins cells on one path from the root.
/// It depends on where edges are, and not on their costs.
class Dissection {
public:
    /// It gives up if the crew is cancelled, or once it is plain that no tables will fit `budget` bytes.
    Dissection(const Graph& graph, std::size_t budget, Crew& crew);
    /// Copies the dissection of a graph that has the same edges.
    Dissection(const Graph& graph, const Dissection& twin, Crew& crew);
    /// False if it gave up. It is then fit only to be destroyed.
    bool isWhole() const { return whole_; }

    /// Takes in changed cells, splits parts again where edits have spoilt them, and renews the
    /// boundaries. It leaves every part whose tables they affect dirty.
    void update(std::span<const CellId> changed, Crew& crew);

    Part& root() const { return *root_; }
    /// Null where the agent does not fit.
    Part* ownerOf(Cell cell) const { return parts_[owners_[graph_.layout().idOf(cell)]]; }

    std::uint32_t ownerIdOf(CellId id) const { return owners_[id]; }
    /// Every part's id is less.
    std::size_t idCount() const { return parts_.size(); }

    /// What a dissection holds besides its parts.
    static std::size_t ownerBytes(const Graph& graph) {
        return graph.layout().size() * sizeof(std::uint32_t);
    }

private:
    /// False if it gave up.
    bool resplit(Part& part, Runs cells, Crew& crew, double entryLimit = kImpassable);
    /// Gives ids to a part and all below it, and makes them their cells' owners.
    void enrol(Part& top);
    /// Gives newly open cells to leaves.
    void takeIn(std::span<const CellId> opened, Crew& crew);
    void renewSpoilt(Part& top, Crew& crew);
    Part& leafForNew(Cell cell) const;
    void move(Cell cell, Part* to);
    void touchAround(Cell cell);
    void liftLinks();
    void findBoundary(Part& part, std::vector<std::uint64_t>& keys, Crew& crew) const;
    /// Renews the cell counts of the dirty parts from this one down, and gives its own.
    static std::size_t recount(Part& part);
    void finish(Crew& crew);

    const Graph& graph_;
    std::unique_ptr<Part> root_ = std::make_unique<Part>();
    std::vector<std::uint32_t> owners_; ///< By cell: a part's id, or 0.
    std::vector<Part*> parts_{nullptr}; ///< By id.
    std::vector<std::uint32_t> freeIds_;
    bool whole_ = false;
};

} // namespace navlib::detail
