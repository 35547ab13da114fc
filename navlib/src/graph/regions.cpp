#include "graph/regions.h"

#include "graph/disjoint_sets.h"

namespace navlib::detail {
namespace {

constexpr unsigned kEastward =
    maskOf(Direction::NorthEast) | maskOf(Direction::East) | maskOf(Direction::SouthEast);
constexpr unsigned kWestward =
    maskOf(Direction::NorthWest) | maskOf(Direction::West) | maskOf(Direction::SouthWest);
constexpr unsigned kNorthward =
    maskOf(Direction::NorthWest) | maskOf(Direction::North) | maskOf(Direction::NorthEast);
constexpr unsigned kSouthward =
    maskOf(Direction::SouthWest) | maskOf(Direction::South) | maskOf(Direction::SouthEast);
/// The neighbours that come before a cell in row order.
constexpr unsigned kEarlier = kNorthward | maskOf(Direction::West);

/// The directions that lead from `cell` out of `area`.
unsigned leaving(Rect area, Cell cell) {
    return (cell.x == area.x ? kWestward : 0) | (cell.x == area.right() - 1 ? kEastward : 0) |
           (cell.y == area.y ? kNorthward : 0) | (cell.y == area.bottom() - 1 ? kSouthward : 0);
}

} // namespace

Regions::Regions(const Graph& graph)
    : layout_(graph.layout()),
      tileLayout_((layout_.width() + kSide - 1) / kSide, (layout_.height() + kSide - 1) / kSide),
      labels_(layout_.size()),
      tiles_(tileLayout_.size()) {
    rebuild(graph, std::array{layout_.bounds()});
}

void Regions::refresh(const Graph& graph, const GraphDelta& delta) {
    if (!delta.rewired.empty() || delta.linksChanged)
        rebuild(graph, delta.rewired);
}

Rect Regions::tilesOver(Rect cells) {
    return Rect::of(tileOf({cells.x, cells.y}))
        .united(Rect::of(tileOf({cells.right() - 1, cells.bottom() - 1})));
}

bool Regions::tileHolds(Cell tile, std::optional<int> region) const {
    const Tile& own = tiles_[tileLayout_.idOf(tile)];
    return std::ranges::any_of(std::span(regionOfPiece_).subspan(own.firstPiece, own.pieceCount),
                               [&](std::uint32_t each) { return !region || std::cmp_equal(each, *region); });
}

Rect Regions::cellsOf(Cell tile) const {
    return Rect{tile.x * kSide, tile.y * kSide, kSide, kSide}.intersected(layout_.bounds());
}

void Regions::rebuild(const Graph& graph, std::span<const Rect> areas) {
    const auto forEachTouchedTile = [&](int margin, auto step) {
        std::vector<bool> done(tiles_.size());
        for (const Rect area : areas) {
            forEachCell(tilesOver(area).grown(margin).intersected(tileLayout_.bounds()), [&](Cell tile) {
                if (!done[tileLayout_.idOf(tile)])
                    (this->*step)(graph, tile);
                done[tileLayout_.idOf(tile)] = true;
            });
        }
    };
    forEachTouchedTile(0, &Regions::label);
    forEachTouchedTile(1, &Regions::findCrossings);
    merge(graph);
}

void Regions::label(const Graph& graph, Cell tile) {
    const Rect area = cellsOf(tile);
    DisjointSets pieces;
    forEachCell(area, [&](Cell cell) {
        const CellId id = layout_.idOf(cell);
        const unsigned earlier = graph.joins(id) & kEarlier & ~leaving(area, cell);
        if (earlier == 0) {
            labels_[id] = graph.fits(id) ? static_cast<Label>(pieces.add()) : 0;
            return;
        }
        const Label own = labels_[layout_.neighbour(id, static_cast<unsigned>(std::countr_zero(earlier)))];
        labels_[id] = own;
        forEachDirection(earlier & (earlier - 1), [&](unsigned d) {
            if (const Label other = labels_[layout_.neighbour(id, d)]; other != own)
                pieces.unite(own, other);
        });
    });
    const auto numbering = std::move(pieces).number();
    tiles_[tileLayout_.idOf(tile)].pieceCount = numbering.count;
    if (numbering.count == 0)
        return;
    forEachCell(area, [&](Cell cell) {
        Label& label = labels_[layout_.idOf(cell)];
        label = static_cast<Label>(numbering.setOf[label]);
    });
}

void Regions::findCrossings(const Graph& graph, Cell tile) {
    const Rect area = cellsOf(tile);
    std::vector<Crossing>& crossings = tiles_[tileLayout_.idOf(tile)].crossings;
    crossings.clear();
    const auto scan = [&](Rect edge, unsigned directions) {
        forEachCell(edge, [&](Cell cell) {
            const CellId id = layout_.idOf(cell);
            forEachDirection(graph.joins(id) & directions, [&](unsigned d) {
                const Crossing crossing{labels_[id], cell + kSteps[d]};
                const auto isSame = [&](const Crossing& other) {
                    return other.label == crossing.label && tileOf(other.to) == tileOf(crossing.to) &&
                           labels_[layout_.idOf(other.to)] == labels_[layout_.idOf(crossing.to)];
                };
                if (crossings.empty() || !isSame(crossings.back()))
                    crossings.push_back(crossing);
            });
        });
    };
    scan({area.right() - 1, area.y, 1, area.height}, kEastward);
    scan({area.x, area.bottom() - 1, area.width, 1}, kSouthward);
}

void Regions::merge(const Graph& graph) {
    std::uint32_t count = 0;
    for (Tile& tile : tiles_) {
        tile.firstPiece = count;
        count += tile.pieceCount;
    }
    DisjointSets regions(count);
    for (const Tile& tile : tiles_) {
        for (const Crossing& crossing : tile.crossings)
            regions.unite(tile.firstPiece + crossing.label, pieceAt(crossing.to));
    }
    for (const LinkEdge& link : graph.links())
        regions.unite(pieceAt(layout_.cellOf(link.here)), pieceAt(layout_.cellOf(link.there)));
    regionOfPiece_ = std::move(regions).number().setOf;
}

} // namespace navlib::detail
