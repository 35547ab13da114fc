#include "index/dissection.h"

namespace navlib::detail {
namespace {

/// A subdomain of this many cells is split and filled again in about a millisecond.
constexpr std::size_t kSmallSubdomain = 1200;

bool editsHaveSpoilt(const Subdomain& domain) {
    if (domain.isLeaf())
        return domain.ownCount > kMaxLeafCells;
    return domain.cellsWhenSplit != 0 &&
           (domain.ownCount > domain.ownWhenSplit * 3 / 2 + 32 ||
            domain.cellCount() > 2 * std::size_t{domain.cellsWhenSplit} + kMaxLeafCells);
}

} // namespace

Subdomain& Dissection::edit(SubdomainId id) {
    if (domains_[id]->dirty)
        return *domains_[id];
    auto copy = std::make_shared<Subdomain>(*domains_[id]);
    copy->dirty = true;
    copy->setTables(nullptr);
    copy->clique = nullptr;
    Subdomain& domain = *copy;
    if (domain.parentId == 0)
        root_ = std::move(copy);
    else
        edit(domain.parentId).setChild(domain.side, std::move(copy));
    domains_[id] = &domain;
    return domain;
}

Steps Dissection::markAllDirty() {
    for (SubdomainId id = 0; id < domains_.size(); ++id) {
        if (domains_[id] != nullptr)
            edit(id);
        co_yield 400;
    }
}

void Dissection::touch(Cell cell) {
    if (const Subdomain* owner = ownerOf(cell))
        edit(owner->id);
}

void Dissection::touchAround(Cell cell) {
    forEachCell(Rect::of(cell).grown(1).intersected(graph_->layout().bounds()),
                [&](Cell near) { touch(near); });
    if (graph_->hasLinks(graph_->layout().idOf(cell)))
        forEachJoined(*graph_, cell, [&](Cell other) { touch(other); });
}

void Dissection::touchOpenAround(Cell cell) {
    touch(cell);
    forEachCell(Rect::of(cell).grown(1).intersected(graph_->layout().bounds()), [&](Cell near) {
        if (const Subdomain* owner = ownerOf(near); owner != nullptr && owner->isOpen())
            edit(owner->id);
    });
}

void Dissection::move(Cell cell, SubdomainId to) {
    touchAround(cell);
    const CellKey key = keyOf(cell);
    const CellId id = graph_->layout().idOf(cell);
    if (const SubdomainId owner = ownerIdOf(id); owner != 0) {
        Subdomain& from = edit(owner);
        from.front.erase(from.front.begin() + static_cast<std::ptrdiff_t>(from.slotOf(key)));
        --from.ownCount;
    }
    owners_.set(id, to != 0 ? to : owners_[id] | kFormer);
    if (to != 0) {
        Subdomain& domain = edit(to);
        domain.front.insert(domain.front.begin() + static_cast<std::ptrdiff_t>(domain.slotOf(key)), key);
        ++domain.ownCount;
    }
}

Steps Dissection::update(std::shared_ptr<const Graph> graph, std::span<const CellId> changed, Renew renew,
                         Workers& workers) {
    const std::shared_ptr<const Graph> before = std::exchange(graph_, std::move(graph));
    std::vector<CellId> opened;
    for (const CellId id : changed) {
        const Cell cell = graph_->layout().cellOf(id);
        // Both ends of a move or a link that came or went are among the changed cells.
        if (graph_->cost(id) == before->cost(id))
            touchOpenAround(cell);
        else
            touchAround(cell);
        if (!graph_->fits(id) && ownerIdOf(id) != 0) {
            move(cell, 0);
        } else if (graph_->fits(id) && ownerIdOf(id) == 0) {
            opened.push_back(id);
        }
        co_yield 150;
    }
    co_await takeIn(std::move(opened), workers);
    for (const CellId id : changed) {
        separate(graph_->layout().cellOf(id));
        co_yield 100;
    }
    spoilt_ = spoilt_ && renew == Renew::Small;
    recount(*root_);
    co_await renewSpoilt(*root_, renew, workers);
    co_await finish(workers);
}

// A new move may join two branches. One of its ends then goes to the separator between them.
void Dissection::separate(Cell cell) {
    forEachDirection(graph_->joins(graph_->layout().idOf(cell)), [&](unsigned d) {
        const Subdomain* here = ownerOf(cell);
        const Subdomain* there = ownerOf(cell + kSteps[d]);
        if (const Subdomain* common = &commonAncestor(*here, *there); common != here && common != there)
            move(cell, common->id);
    });
}

// Leaves grow into an opening from all of its sides at once. Taken in row order, one leaf would run along
// the whole of it, and all the subdomains that it touched would need separating from it.
Steps Dissection::takeIn(std::vector<CellId> opened, Workers& workers) {
    std::vector<CellId> rim;
    std::ranges::copy_if(opened, std::back_inserter(rim), [&](CellId id) {
        bool isOnRim = false;
        forEachDirection(graph_->joins(id),
                         [&](unsigned d) { isOnRim |= ownerIdOf(graph_->layout().neighbour(id, d)) != 0; });
        return isOnRim;
    });
    co_await grow(std::move(rim), workers);
    // What is left is cut off from all that was open.
    for (const CellId id : opened) {
        if (ownerIdOf(id) == 0)
            co_await grow(std::vector<CellId>(1, id), workers);
    }
}

Steps Dissection::grow(std::vector<CellId> layer, Workers& workers) {
    // Leaves are split as soon as they are far too large, since adding a cell takes time by their size.
    constexpr std::size_t kHugeLeaf = 1 << 12;
    const Layout& layout = graph_->layout();
    std::vector<SubdomainId> homes;
    while (!layer.empty()) {
        std::ranges::sort(layer);
        layer.erase(std::ranges::unique(layer).begin(), layer.end());
        homes.clear();
        for (const CellId id : layer)
            homes.push_back(homeFor(layout.cellOf(id)));
        for (std::size_t i = 0; i < layer.size(); ++i) {
            move(layout.cellOf(layer[i]), homes[i]);
            co_yield 500;
        }
        std::vector<CellId> next;
        for (const CellId id : layer) {
            if (Subdomain& owner = edit(ownerIdOf(id)); owner.isLeaf() && owner.ownCount > kHugeLeaf)
                co_await resplit(owner, workers);
            forEachDirection(graph_->joins(id), [&](unsigned d) {
                if (ownerIdOf(layout.neighbour(id, d)) == 0)
                    next.push_back(layout.neighbour(id, d));
            });
        }
        layer = std::move(next);
    }
}

// A cell goes back to the subdomain that it left, if it still belongs there. So a building that is put up
// and pulled down leaves no trace.
SubdomainId Dissection::homeFor(Cell cell) const {
    const Subdomain* former = domains_[owners_[graph_->layout().idOf(cell)] % kFormer];
    const Subdomain* deepest = root_.get();
    for (const Cell step : kSteps) {
        const Subdomain* neighbour = graph_->layout().contains(cell + step) ? ownerOf(cell + step) : nullptr;
        if (neighbour == nullptr)
            continue;
        deepest = neighbour->depth > deepest->depth ? neighbour : deepest;
    }
    bool belongs = former != nullptr;
    forEachJoined(*graph_, cell, [&](Cell other) {
        const Subdomain* neighbour = ownerOf(other);
        if (belongs && neighbour != nullptr)
            belongs = commonAncestor(*former, *neighbour).depth == std::min(former->depth, neighbour->depth);
    });
    if (belongs)
        return former->id;
    while (!deepest->isLeaf())
        deepest = deepest->children[deepest->childCells[1] < deepest->childCells[0] ? 1 : 0];
    return deepest->id;
}

Steps Dissection::renewSpoilt(Subdomain& domain, Renew renew, Workers& workers) {
    if (editsHaveSpoilt(domain) &&
        (renew == Renew::All || domain.isLeaf() || domain.cellCount() <= kSmallSubdomain)) {
        co_await resplit(edit(domain.id), workers);
        co_return;
    }
    spoilt_ = spoilt_ || editsHaveSpoilt(domain);
    const SubdomainId id = domain.id;
    for (std::size_t side = 0; side < 2 && !domains_[id]->isLeaf(); ++side) {
        Subdomain& child = *domains_[id]->children[side];
        if (child.dirty || (renew == Renew::All && child.cellCount() > kSmallSubdomain))
            co_await renewSpoilt(child, renew, workers);
    }
}

Steps Dissection::resplit(Subdomain& domain, Workers& workers) {
    Rect box;
    co_await disband(domain, box);
    co_await splitOrphans(domain, box, kImpassable, workers);
}

Steps Dissection::disband(const Subdomain& domain, Rect& box) {
    for (const CellKey key : domain.own())
        box = box.united(Rect::of(cellAt(key)));
    co_yield effortOf(domain.ownCount, 3);
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
        const Subdomain& child = *domain.children[side];
        freeIds_.push_back(child.id);
        domains_[child.id] = nullptr;
        co_await disband(child, box);
    }
}

} // namespace navlib::detail
