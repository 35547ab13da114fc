#include "analysis/overlay_ends.h"

#include "level/objects.h"
#include "level/user_error.h"
#include "pipeline/cell_rows.h"

namespace waypaint {
namespace {

/// Of tags, of markers, and of one end's cells.
constexpr std::size_t kMostEndsTried = 12;

class EndChooser {
public:
    EndChooser(const AnalysisContext& context, const OverlayRequest& request)
        : context_(context),
          level_(context.level()),
          request_(request),
          query_(orThrow(navlib::Query::forProfile(context.map(), request.profile))) {}

    /// The request with these ends, if it then shows something.
    std::optional<OverlayRequest> attempt(const OverlayEnds& ends) {
        OverlayRequest wanted = request_;
        wanted.from = request_.hasStart() ? adapted(ends.from, ends.isExact) : request_.from;
        wanted.to = request_.hasGoal() ? adapted(ends.to, ends.isExact) : request_.to;
        const std::vector<Cell> starts = openCellsOf(wanted.from);
        const std::vector<Cell> goals = openCellsOf(wanted.to);
        const auto canMove = [this](Cell cell) { return query_.inspect(cell).moves != 0; };
        if (request_.hasBothEnds() ? !anyJoined(starts, goals)
                                   : std::ranges::none_of(request_.hasStart() ? starts : goals, canMove))
            return std::nullopt;
        if (request_.kind == OverlayKind::Range) {
            wanted.from = cellOfEndpoint(level_, wanted.from) ? wanted.from : starts.front();
            if (!ends.isExact)
                wanted.budget =
                    std::ceil(12 * level_.lattice().straightLength() * query_.inspect(starts.front()).cost);
        }
        return wanted;
    }

    /// Pairs of tags, the commonest first, and then of markers.
    std::vector<OverlayEnds> namedEnds() const {
        std::map<std::string, int> counts;
        std::vector<Endpoint> markers;
        for (const Marker& marker : level_.markers) {
            counts[marker.tag] += 1;
            if (markers.size() < kMostEndsTried)
                markers.emplace_back(MarkerRef{marker.name});
        }
        counts.erase("");
        std::vector<std::pair<int, std::string>> ranked;
        ranked.reserve(counts.size());
        for (const auto& [tag, count] : counts)
            ranked.emplace_back(-count, tag);
        std::ranges::sort(ranked);
        ranked.resize(std::min(ranked.size(), kMostEndsTried));
        std::vector<Endpoint> tags;
        tags.reserve(ranked.size());
        for (const auto& [count, tag] : ranked)
            tags.emplace_back(TagRef{tag});
        std::vector<OverlayEnds> pairs;
        for (const std::vector<Endpoint>& ends : {tags, markers}) {
            for (std::size_t apart = 1; apart <= ends.size(); ++apart) {
                for (std::size_t first = 0; first < ends.size(); ++first)
                    pairs.push_back({ends[first], ends[(first + apart) % ends.size()]});
            }
        }
        return pairs;
    }

    /// Across the floor's largest island, from left to right. One end alone is in its middle.
    OverlayEnds islandEnds(int floor) {
        const navlib::Grid& grid = level_.grid;
        const int inset = request_.hasBothEnds() ? 0 : grid.width / 2;
        const std::array<Cell, 2> targets{Cell{inset, grid.height / 2, floor},
                                          Cell{grid.width - 1 - inset, grid.height / 2, floor}};
        struct Extent {
            std::size_t size;
            std::array<Cell, 2> nearest;
        };
        std::map<int, Extent> islands;
        CellRows rows(context_.map(), request_.profile);
        const navlib::Lattice plain;
        for (Cell cell{0, 0, floor}; cell.y < grid.height; ++cell.y) {
            context_.poll();
            const std::span<const navlib::CellInfo> row = rows.read(cell.y, floor);
            for (cell.x = 0; cell.x < grid.width; ++cell.x) {
                if (!itemAt(row, cell.x).fits)
                    continue;
                Extent& island =
                    islands.try_emplace(itemAt(row, cell.x).region, Extent{0, {cell, cell}}).first->second;
                ++island.size;
                for (std::size_t end = 0; end < 2; ++end) {
                    if (plain.squaredDistance(cell - targets[end]) <
                        plain.squaredDistance(island.nearest[end] - targets[end]))
                        island.nearest[end] = cell;
                }
            }
        }
        const auto largest =
            std::ranges::max_element(islands, {}, [](const auto& entry) { return entry.second.size; });
        const std::array<Cell, 2>& cells = largest != islands.end() ? largest->second.nearest : targets;
        return {cells[0], cells[1]};
    }

private:
    /// Traffic and towers are about all of a kind, and a range is about one.
    Endpoint adapted(const Endpoint& end, bool isExact) const {
        const auto* one = std::get_if<MarkerRef>(&end);
        const auto* all = std::get_if<TagRef>(&end);
        for (const Marker& marker : level_.markers) {
            if (one != nullptr && marker.name == one->name && !marker.tag.empty() && !isExact &&
                request_.hasBothEnds())
                return TagRef{marker.tag};
            if (all != nullptr && marker.tag == all->tag)
                return request_.kind == OverlayKind::Range ? Endpoint(MarkerRef{marker.name})
                                                           : TagRef{marker.tag};
        }
        return end;
    }

    std::vector<Cell> openCellsOf(const Endpoint& end) try {
        std::vector<Cell> cells = cellsOfEndpoint(level_, end);
        std::erase_if(cells, [this](Cell cell) { return !query_.inspect(cell).fits; });
        return cells;
    } catch (const UserError&) {
        return {};
    }

    bool anyJoined(std::span<const Cell> starts, std::span<const Cell> goals) {
        // For towers each start goes to its nearest goal, which must not be itself.
        if (request_.kind == OverlayKind::Towers && std::ranges::find_first_of(starts, goals) != starts.end())
            return false;
        for (const Cell start : starts.first(std::min(starts.size(), kMostEndsTried))) {
            for (const Cell goal : goals.first(std::min(goals.size(), kMostEndsTried))) {
                context_.poll();
                if (start != goal && query_.isReachable(start, goal))
                    return true;
            }
        }
        return false;
    }

    const AnalysisContext& context_;
    const Level& level_;
    const OverlayRequest& request_;
    navlib::Query query_;
};

} // namespace

OverlayRequest withSensibleEnds(const AnalysisContext& context, OverlayRequest request,
                                std::span<const OverlayEnds> favourites, int floor) {
    if (!request.hasStart() && !request.hasGoal())
        return request;
    EndChooser chooser(context, request);
    std::vector<OverlayEnds> all;
    for (const OverlayEnds& ends : favourites) {
        all.push_back(ends);
        // Two markers of one tag are no ends for towers once both stand for the tag.
        if (request.kind == OverlayKind::Towers)
            all.push_back({ends.from, ends.to, true});
    }
    std::ranges::move(chooser.namedEnds(), std::back_inserter(all));
    for (const OverlayEnds& ends : all) {
        if (const std::optional<OverlayRequest> chosen = chooser.attempt(ends))
            return *chosen;
    }
    const OverlayEnds ends = chooser.islandEnds(floor);
    return chooser.attempt(ends).value_or(
        OverlayRequest{request.kind, request.profile, ends.from, ends.to, request.budget});
}

} // namespace waypaint
