#include "graph/regions.h"

#include "graph/disjoint_sets.h"
#include "graph/graph.h"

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

Regions::Regions(const Layout& layout)
    : layout_(layout),
      tileLayout_((layout_.width() + kSide - 1) / kSide, (layout_.height() + kSide - 1) / kSide),
      labels_(layout_.size()),
      tiles_(tileLayout_.size()) {}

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

void Regions::refresh(const Graph& graph, std::span<const Rect> areas) {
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
    forEachTouchedTile(1, &Regions::findExits);
    merge(graph);
}

void Regions::label(const Graph& graph, Cell tile) {
    const Rect area = cellsOf(tile);
    const Layout inside(kSide, kSide);
    std::array<Label, std::size_t{kSide} * kSide> labels{};
    DisjointSets pieces;
    forEachCell(area, [&](Cell cell) {
        const CellId id = layout_.idOf(cell);
        const CellId place = inside.idOf(cell - Cell{area.x, area.y});
        const unsigned earlier = graph.joins(id) & kEarlier & ~leaving(area, cell);
        if (earlier == 0) {
            labels[place] = graph.fits(id) ? static_cast<Label>(pieces.add()) : 0;
            return;
        }
        const Label own = labels[inside.neighbour(place, static_cast<unsigned>(std::countr_zero(earlier)))];
        labels[place] = own;
        forEachDirection(earlier & (earlier - 1), [&](unsigned d) {
            if (const Label other = labels[inside.neighbour(place, d)]; other != own)
                pieces.unite(own, other);
        });
    });
    const auto numbering = std::move(pieces).number();
    tiles_[tileLayout_.idOf(tile)].pieceCount = numbering.count;
    if (numbering.count == 0)
        return;
    for (Label& label : labels)
        label = static_cast<Label>(numbering.setOf[label]);
    for (int row = 0; row < area.height; ++row)
        labels_.write(layout_.idOf({area.x, area.y + row}),
                      {&labels[inside.idOf({0, row})], static_cast<std::size_t>(area.width)});
}

void Regions::findExits(const Graph& graph, Cell tile) {
    const Rect area = cellsOf(tile);
    std::vector<Exit> exits;
    const auto scan = [&](Rect edge, unsigned directions) {
        forEachCell(edge, [&](Cell cell) {
            const CellId id = layout_.idOf(cell);
            forEachDirection(graph.joins(id) & directions, [&](unsigned d) {
                const Exit exit{labels_[id], cell + kSteps[d]};
                const auto isSame = [&](const Exit& other) {
                    return other.label == exit.label && tileOf(other.to) == tileOf(exit.to) &&
                           labels_[layout_.idOf(other.to)] == labels_[layout_.idOf(exit.to)];
                };
                if (exits.empty() || !isSame(exits.back()))
                    exits.push_back(exit);
            });
        });
    };
    scan({area.right() - 1, area.y, 1, area.height}, kEastward);
    scan({area.x, area.bottom() - 1, area.width, 1}, kSouthward);
    tiles_[tileLayout_.idOf(tile)].exits = std::move(exits);
}

void Regions::merge(const Graph& graph) {
    std::uint32_t count = 0;
    for (Tile& tile : tiles_) {
        tile.firstPiece = count;
        count += tile.pieceCount;
    }
    DisjointSets regions(count);
    for (const Tile& tile : tiles_) {
        for (const Exit& exit : tile.exits)
            regions.unite(tile.firstPiece + exit.label, pieceAt(exit.to));
    }
    for (const LinkEdge& link : graph.links())
        regions.unite(pieceAt(layout_.cellOf(link.here)), pieceAt(layout_.cellOf(link.there)));
    regionOfPiece_ = std::move(regions).number().setOf;
}

} // namespace navlib::detail
