#pragma once

#include "index/index.h"
#include "index/table_filler.h"

namespace navlib::detail {

/// Makes indexes, one at a time: first one of the `plan` calls, then `fill`, then `take`.
/// It and the workers outlive the steps that it gives.
class IndexBuilder {
public:
    struct Options {
        std::size_t budget = 0; ///< In bytes, for the index and for what filling it needs.
        bool expectUpdates = false;
    };

    /// Dissects the graph, and chooses the tables that fit the budget. A twin is an index whose graph has
    /// the same edges.
    Steps plan(std::shared_ptr<const Graph> graph, Options options, Workers& workers,
               const Index* twin = nullptr);
    /// Likewise, for a later revision of an index's graph.
    Steps planUpdate(std::shared_ptr<const Index> before, std::shared_ptr<const Graph> graph, Options options,
                     Dissection::Renew renew, Workers& workers);

    /// Null if no index fits the budget, or if none would pay for the work.
    const Index* planned() const { return index_.get(); }
    /// What `fill` takes if every subdomain is dirty.
    Effort plannedEffort() const { return index_ ? index_->dissection_.root().totals.effort : 0; }

    Steps fill(Workers& workers);
    std::shared_ptr<const Index> take() { return std::move(index_); }

    /// Working memory that is kept for the next fill.
    std::size_t scratchBytes() const { return filler_.byteCount(); }

private:
    using SharedClique = std::shared_ptr<const Clique>;

    /// Every subdomain is dirty.
    Steps chooseTables();
    bool isAffordable() const;
    bool hasTables(const Subdomain& domain) const;
    std::size_t tableBytes(const Subdomain& domain) const;
    Steps measure(Subdomain& domain);
    Steps allocateTables(Subdomain& domain);
    /// Fills the subdomain and all below it, where they are dirty, and gives its clique.
    Steps fillDown(Subdomain& domain, TableFiller& filler, SharedClique& clique) const;
    Steps fillOne(Subdomain& domain, std::array<SharedClique, 2> children, TableFiller& filler,
                  SharedClique& clique) const;

    std::shared_ptr<Index> index_;
    Options options_;
    TableFiller filler_;
};

} // namespace navlib::detail
