#pragma once

#include "index/runs.h"
#include "index/subdomain.h"
#include "work/workers.h"

namespace navlib::detail {

/// Larger subdomains have tables under any budget: searching them would be no quicker than A*.
inline constexpr std::size_t kMaxSearchedCells = 16384;

/// Whether two graphs of one world join the same cells, at whatever costs.
bool haveSameEdges(const Graph& a, const Graph& b);

/// A graph's cells as a tree of subdomains, such that every edge joins cells on one path from the root.
/// It depends on where edges are, and not on their costs.
///
/// Copies share their clean subdomains, which never change. Whatever changes a subdomain first replaces it
/// and its ancestors by dirty copies, so a pointer to a clean subdomain may go out of date; its id does not.
class Dissection {
public:
    /// Which of the subdomains that edits have spoilt an update splits afresh.
    enum class Renew : std::uint8_t { Small, All };

    explicit Dissection(std::shared_ptr<const Graph> graph);

    /// Splits the whole graph. It gives up once it is plain that no tables will fit `budget` bytes.
    Steps split(std::size_t budget, Workers& workers);
    /// False if it gave up. It is then fit only to be destroyed.
    bool isWhole() const { return whole_; }

    /// Follows a graph that differs in the `changed` cells, or only in costs. It leaves dirty each subdomain
    /// whose tables those cells affect.
    Steps update(std::shared_ptr<const Graph> graph, std::span<const CellId> changed, Renew renew,
                 Workers& workers);
    Steps markAllDirty();
    /// Whether an update left a large subdomain spoilt.
    bool isSpoilt() const { return spoilt_; }

    const Graph& graph() const { return *graph_; }
    const Subdomain& root() const { return *root_; }
    Subdomain& root() { return *root_; }
    /// Null for the root.
    const Subdomain* parentOf(const Subdomain& domain) const { return domains_[domain.parentId]; }
    /// Null where the agent does not fit.
    const Subdomain* ownerOf(Cell cell) const { return domains_[ownerIdOf(graph_->layout().idOf(cell))]; }
    /// 0 where the agent does not fit.
    SubdomainId ownerIdOf(CellId id) const { return owners_[id] < kFormer ? owners_[id] : 0; }
    const Subdomain& domain(SubdomainId id) const { return *domains_[id]; }
    /// Every subdomain's id is less.
    std::size_t idCount() const { return domains_.size(); }
    /// The deepest subdomain that holds both.
    const Subdomain& commonAncestor(const Subdomain& a, const Subdomain& b) const;

    /// What a dissection holds besides its subdomains.
    std::size_t ownerBytes() const { return owners_.byteCount(); }

private:
    static constexpr SubdomainId kFormer = 1U << 31;

    /// The subdomain, made dirty.
    Subdomain& edit(SubdomainId id);
    void touch(Cell cell);
    void touchAround(Cell cell);
    /// An open subdomain depends on the moves along its boundary too.
    void touchOpenAround(Cell cell);
    /// To no subdomain if `to` is 0.
    void move(Cell cell, SubdomainId to);

    /// Splits a subdomain afresh. Its cells are those in `box` that have no living owner.
    Steps splitOrphans(Subdomain& domain, Rect box, double entryLimit, Workers& workers);
    Steps resplit(Subdomain& domain, Workers& workers);
    /// Takes the ids of all subdomains below this one, and widens `box` to their cells.
    Steps disband(const Subdomain& domain, Rect& box);
    /// Gives ids to all subdomains below this one, and makes each its cells' owner.
    Steps enrol(Subdomain& domain);
    SubdomainId newId();

    /// Gives newly open cells to subdomains.
    Steps takeIn(std::vector<CellId> opened, Workers& workers);
    Steps grow(std::vector<CellId> layer, Workers& workers);
    SubdomainId homeFor(Cell cell) const;
    void separate(Cell cell);
    Steps renewSpoilt(Subdomain& domain, Renew renew, Workers& workers);

    Steps finish(Workers& workers);
    void liftLink(const LinkEdge& link);
    Steps findBoundaries(Subdomain& domain, std::vector<std::uint64_t>& keys) const;
    Effort findBoundary(Subdomain& domain, std::vector<std::uint64_t>& keys) const;
    /// Renews the cell counts of the dirty subdomains from this one down, and gives its own.
    static std::size_t recount(Subdomain& domain);

    std::shared_ptr<const Graph> graph_;
    std::shared_ptr<Subdomain> root_ = std::make_shared<Subdomain>();
    std::vector<Subdomain*> domains_; ///< By id.
    std::vector<SubdomainId> freeIds_;
    /// By cell. One that has become a wall keeps its owner's id with `kFormer` added, though that id may
    /// be another subdomain's by now.
    Paged<SubdomainId> owners_;
    bool whole_ = true;
    bool spoilt_ = false;
};

/// The dirty subdomains down to some depth, level by level from the top. Those of one level can be worked on
/// side by side, and those of the last stand for all below them.
std::vector<std::vector<Subdomain*>> topLevels(Subdomain& root, std::size_t count);

/// How many such levels give threads enough to share.
inline constexpr std::size_t kSharedLevels = 5;

} // namespace navlib::detail
