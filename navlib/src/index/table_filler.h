#pragma once

#include "index/clique.h"
#include "index/front_kernels.h"
#include "index/leaf_kernels.h"

namespace navlib::detail {

/// Computes one subdomain's clique and, if it is dirty and has any, its tables. One thread uses a filler
/// at a time.
class TableFiller {
public:
    Effort fillLeaf(const Graph& graph, Subdomain& leaf, Clique& clique);
    Steps fillSeparator(const Graph& graph, const Subdomain& domain, std::array<const Clique*, 2> children,
                        Clique& clique);

    /// The most that filling a subdomain takes.
    static Effort effortFor(const Subdomain& domain);
    static std::size_t bytesFor(const Subdomain& domain);
    std::size_t byteCount() const { return costs_.size() + details_.size() + gains_.size(); }

private:
    void findLeafMoves(const Graph& graph, const Subdomain& leaf, Way way);
    Elimination layOut(const Subdomain& domain);
    void mapChildren(const Subdomain& domain);
    /// Starts a panel's rows with the children's cliques and the subdomain's own edges.
    void assemble(const Graph& graph, const Subdomain& domain, std::array<const Clique*, 2> children,
                  const Elimination& job, std::size_t panel) const;

    SlotMap slots_;
    std::vector<LeafMoves> moves_;
    std::array<std::vector<Slot>, 2>
        up_; ///< For each child, by slot in its boundary: its slot in the subdomain.
    std::array<std::vector<Slot>, 2> down_; ///< The reverse, or `kNoSlot`; padded.
    TableMemory costs_;
    TableMemory details_;
    TableMemory gains_;
};

} // namespace navlib::detail
