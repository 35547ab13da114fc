#include "analysis/replacement_paths.h"

#include "level/user_error.h"
#include "level/world_objects.h"

namespace waypaint {

ReplacementPaths::ReplacementPaths(const AnalysisContext& context, navlib::Query& query, int profile,
                                   std::span<const Cell> goals)
    : context_(context),
      query_(query),
      profile_(itemAt(context.level().profiles, profile)),
      lattice_(context.level().lattice()),
      directions_(directionsIn(lattice_.directions(profile_.moves))),
      needs_(lattice_, profile_) {
    orThrow(query.findField({goals}, field_));
    for (const navlib::Link& link : worldLinks(context.level())) {
        if ((link.profiles >> profile & 1U) != 0)
            links_.emplace(link.from, std::pair(link.to, link.cost));
    }
    tileGrid_.width = (field_.grid.width + kTileSide - 1) / kTileSide;
    tileGrid_.height = (field_.grid.height + kTileSide - 1) / kTileSide;
    tileGrid_.floors = field_.grid.floors;
}

std::vector<navlib::Waypoint> ReplacementPaths::pathFrom(Cell start) const {
    std::vector<navlib::Waypoint> steps;
    if (field_.costAt(start) == navlib::kUnreachable)
        return steps;
    for (std::optional step = navlib::Waypoint{start}; step; step = field_.next(step->cell))
        steps.push_back(*step);
    return steps;
}

void ReplacementPaths::begin(Cell start, std::span<const Cell> walls) {
    tiles_.clear();
    tiles_.resize(tileGrid_.cellCount());
    walls_.assign(walls.begin(), walls.end());
    for (int wall = 0; wall < countOf(walls); ++wall)
        nodeAt(itemAt(walls, wall)).wall = wall;
    wall_ = -1;
    tolerance_ = static_cast<float>(field_.costAt(start) * 1e-6);
    held_.clear();
    nodeAt(start).keptLoss = 0;
    kept_ = {};
    kept_.push({0, 0, start});
}

ReplacementPaths::Node& ReplacementPaths::nodeAt(Cell cell) {
    auto& tile = tiles_[tileGrid_.indexOf({cell.x / kTileSide, cell.y / kTileSide, cell.floor})];
    if (!tile)
        tile = readTile(cell);
    return itemAt(*tile, cell.y % kTileSide * kTileSide + cell.x % kTileSide);
}

std::unique_ptr<ReplacementPaths::Tile> ReplacementPaths::readTile(Cell cell) {
    std::array<navlib::CellInfo, std::tuple_size_v<Tile>> infos;
    const Rect area{cell.x - cell.x % kTileSide, cell.y - cell.y % kTileSide, kTileSide, kTileSide};
    orThrow(query_.inspect(area, infos, cell.floor));
    auto tile = std::make_unique<Tile>();
    std::ranges::transform(infos, tile->begin(), [](const navlib::CellInfo& info) {
        return Node{.cost = static_cast<float>(info.cost), .moves = info.moves};
    });
    return tile;
}

ReplacementPaths::WallRange ReplacementPaths::wallsAt(const Move& move) {
    WallRange range;
    needs_.forEach(move.from, move.to, move.direction, [&](Cell cell) {
        if (const int wall = field_.grid.contains(cell) ? nodeAt(cell).wall : -1; wall >= 0)
            range = {std::min(range.first, wall), std::max(range.last, wall)};
    });
    return range;
}

int ReplacementPaths::firstWallFrom(Cell cell) {
    std::vector<Move> way;
    while (nodeAt(cell).firstWall < 0) {
        if (const std::optional<navlib::Waypoint> next = field_.next(cell))
            cell = way.emplace_back(Move{cell, next->cell, needs_.directionOf(cell, *next)}).to;
        else
            nodeAt(cell).firstWall = kNoWall;
    }
    int first = nodeAt(cell).firstWall;
    for (; !way.empty(); way.pop_back())
        nodeAt(way.back().from).firstWall = first = std::min(first, wallsAt(way.back()).first);
    return first;
}

bool ReplacementPaths::isStopped(const Move& move) {
    const auto isClear = [&](Cell at) { return !lattice_.covers(at, profile_.size, itemAt(walls_, wall_)); };
    // The move can be made today. That says that both ways round its corner will do, unless one is enough.
    const auto isBarred = [&](Edge edge) {
        return profile_.corners == navlib::Corners::OneOpen &&
               !query_.hasLineOfSight(edge.cell, lattice_.neighbour(edge.cell, edge.side));
    };
    const auto [first, last] = wallsAt(move);
    if (wall_ < first || wall_ > last)
        return false;
    return move.direction ? !lattice_.canMove(move.from, *move.direction, profile_.corners, isClear, isBarred)
                          : !isClear(move.to);
}

void ReplacementPaths::offerKept(const Move& move) {
    Node& node = nodeAt(move.to);
    if (move.loss + tolerance_ >= node.keptLoss)
        return;
    if (wallsAt(move).last >= wall_) {
        held_.push_back(move);
        return offerTrial(move);
    }
    node.keptLoss = move.loss;
    kept_.push({move.loss, static_cast<float>(field_.costAt(move.to)), move.to});
}

void ReplacementPaths::offerTrial(const Move& move) {
    Node& node = nodeAt(move.to);
    const float best = node.trialWall == wall_ ? std::min(node.keptLoss, node.trialLoss) : node.keptLoss;
    if (move.loss + tolerance_ >= best || isStopped(move))
        return;
    node.trialLoss = move.loss;
    node.trialWall = wall_;
    trial_.push({move.loss, static_cast<float>(field_.costAt(move.to)), move.to});
}

void ReplacementPaths::expand(const OpenCell& open, bool isKept) {
    const Node& node = nodeAt(open.cell);
    if (open.loss > node.keptLoss || (!isKept && open.loss > node.trialLoss))
        return;
    if (++expansions_ % 4096 == 0)
        context_.poll();
    const double costLeft = field_.costAt(open.cell);
    const auto offer = [&](Cell to, std::optional<navlib::Direction> direction, double cost) {
        const auto loss = static_cast<float>(cost + field_.costAt(to) - costLeft);
        const Move move{open.cell, to, direction, open.loss + (loss > tolerance_ ? loss : 0)};
        isKept ? offerKept(move) : offerTrial(move);
    };
    const bool paysOnEntering = context_.level().pay == navlib::Pay::Entering;
    for (const navlib::Direction direction : directions_) {
        if ((node.moves & navlib::maskOf(direction)) == 0)
            continue;
        const Cell to = lattice_.neighbour(open.cell, direction);
        const double entered = nodeAt(to).cost;
        offer(to, direction,
              lattice_.length(direction) * (paysOnEntering ? entered : (entered + node.cost) / 2));
    }
    for (auto [link, end] = links_.equal_range(open.cell); link != end; ++link)
        offer(link->second.first, std::nullopt, link->second.second);
}

double ReplacementPaths::nextExtraCost() {
    ++wall_;
    trial_ = {};
    for (const Move& move : std::exchange(held_, {}))
        offerKept(move);
    while (!kept_.empty() || !trial_.empty()) {
        const bool isKept = trial_.empty() || (!kept_.empty() && trial_.top() < kept_.top());
        std::priority_queue<OpenCell>& queue = isKept ? kept_ : trial_;
        const OpenCell open = queue.top();
        if (firstWallFrom(open.cell) > wall_)
            return open.loss;
        queue.pop();
        expand(open, isKept);
    }
    return navlib::kUnreachable;
}

} // namespace waypaint
