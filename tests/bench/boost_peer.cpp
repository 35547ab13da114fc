#include "boost_peer.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost.Graph includes some itself.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

namespace bench {

struct PeerEdge {
    double cost;
};

namespace {

using Vertex = std::uint32_t;

using Csr = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, PeerEdge,
                                               boost::no_property, Vertex, Vertex>;

template <class T> auto byVertex(std::vector<T>& values) {
    return boost::make_iterator_property_map(values.data(), boost::typed_identity_property_map<Vertex>());
}

/// Throwing is how Boost.Graph ends a search early.
struct Arrived {};

struct StopAt : boost::default_astar_visitor {
    Vertex goal;

    void examine_vertex(Vertex vertex, const Csr& /*graph*/) const {
        if (vertex == goal)
            throw Arrived();
    }
};

} // namespace

struct BoostPeer::Data {
    Grid grid;
    std::vector<Vertex> vertexOf; ///< By cell. Walls have no vertex.
    std::vector<Cell> cells;
    double minCost = kUnreachable;
    Csr graph;
    std::vector<double> costs;
    std::vector<double> ranks;
    std::vector<Vertex> parents;
    std::vector<boost::default_color_type> colours;
};

BoostPeer::BoostPeer(const NavMap& map) : data_(std::make_unique<Data>()) {
    Data& data = *data_;
    const Grid& grid = data.grid = map.world().grid;
    std::vector<CellInfo> infos(grid.cellCount());
    static_cast<void>(Query(map).inspect(grid.bounds(), infos));
    for (int i = 0; i < std::ssize(infos); ++i) {
        data.vertexOf.push_back(static_cast<Vertex>(data.cells.size()));
        if (infos[i].fits)
            data.cells.push_back({i % grid.width, i / grid.width});
        data.minCost = std::min(data.minCost, infos[i].cost);
    }
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<PeerEdge> edges;
    for (const Cell cell : data.cells) {
        const CellInfo& here = infos[grid.indexOf(cell)];
        for (unsigned d = 0; d < kDirectionCount; ++d) {
            if ((here.moves >> d & 1) == 0)
                continue;
            const std::size_t next = grid.indexOf(cell + kSteps[d]);
            ends.emplace_back(data.vertexOf[grid.indexOf(cell)], data.vertexOf[next]);
            edges.push_back({(d % 2 == 0 ? 1 : std::numbers::sqrt2) * (here.cost + infos[next].cost) / 2});
        }
    }
    const std::size_t count = data.cells.size();
    data.graph =
        Csr(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), static_cast<Vertex>(count));
    data.costs.resize(count);
    data.ranks.resize(count);
    data.parents.resize(count);
    data.colours.resize(count);
}

BoostPeer::~BoostPeer() = default;

double BoostPeer::findPath(Trip trip) {
    Data& data = *data_;
    const Vertex goal = data.vertexOf[data.grid.indexOf(trip.goal)];
    const auto heuristic = [&](Vertex vertex) {
        const Cell away = data.cells[vertex] - trip.goal;
        return data.minCost * estimate(Heuristic::Octile, Metric::Sqrt2, away.x, away.y);
    };
    try {
        boost::astar_search(data.graph, data.vertexOf[data.grid.indexOf(trip.start)], heuristic,
                            boost::weight_map(get(&PeerEdge::cost, data.graph))
                                .distance_map(byVertex(data.costs))
                                .rank_map(byVertex(data.ranks))
                                .predecessor_map(byVertex(data.parents))
                                .color_map(byVertex(data.colours))
                                .visitor(StopAt{{}, goal}));
    } catch (const Arrived&) {
        return data.costs[goal];
    }
    return kUnreachable;
}

void BoostPeer::findField(Cell source) {
    Data& data = *data_;
    boost::dijkstra_shortest_paths(data.graph, data.vertexOf[data.grid.indexOf(source)],
                                   boost::weight_map(get(&PeerEdge::cost, data.graph))
                                       .distance_map(byVertex(data.costs))
                                       .predecessor_map(byVertex(data.parents)));
}

} // namespace bench
