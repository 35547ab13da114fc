#pragma once

#include "index/lanes.h"
#include "index/subdomain.h"
#include "index/table_memory.h"

namespace navlib::detail {

/// The cheapest ways through a subdomain between the cells of its boundary, packed. Backward ones describe
/// the graph with its edges reversed, and are the forward ones unless the subdomain is directed.
class Clique {
public:
    explicit Clique(const Subdomain& domain)
        : count_(countFor(domain)),
          viaBytes_(domain.viaBytes()),
          directed_(domain.directed),
          memory_(bytesFor(domain)) {}

    static std::size_t bytesFor(const Subdomain& domain) {
        return domain.wayCount() * countFor(domain) * (sizeof(float) + domain.viaBytes());
    }

    /// A vector may be read past the end of these two.
    float* costs(Way way) const { return reinterpret_cast<float*>(start(way)); }
    /// Each takes the subdomain's `viaBytes`.
    std::byte* vias(Way way) const { return start(way) + count_ * sizeof(float); }

private:
    static std::size_t countFor(const Subdomain& domain) {
        return padded(packedCount(domain.boundary().size(), domain.boundary().size()) + kLanes);
    }

    std::byte* start(Way way) const {
        return memory_.data() +
               (directed_ && way == Way::Backward ? count_ * (sizeof(float) + viaBytes_) : 0);
    }

    std::size_t count_;
    std::size_t viaBytes_;
    bool directed_;
    TableMemory memory_;
};

} // namespace navlib::detail
