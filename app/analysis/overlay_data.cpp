#include "analysis/overlay_data.h"

#include "analysis/tower_sites.h"
#include "analysis/traffic.h"
#include "analysis/wave_report.h"
#include "analysis/wording.h"
#include "level/user_error.h"
#include "pipeline/cell_rows.h"

#include <QObject>

#include <bit>
#include <numeric>

namespace waypaint {
namespace {

QString endpointText(const Endpoint& end) {
    if (const auto* marker = std::get_if<MarkerRef>(&end))
        return quotedName(marker->name);
    if (const auto* tag = std::get_if<TagRef>(&end))
        return quotedName(tag->tag);
    if (const auto* zone = std::get_if<ZoneRef>(&end))
        return quotedName(zone->name);
    return cellText(std::get<Cell>(end));
}

class OverlayMaker {
public:
    OverlayMaker(const AnalysisContext& context, const OverlayRequest& request, OverlayData& data)
        : context_(context),
          request_(request),
          data_(data),
          query_(orThrow(navlib::Query::forProfile(context.map(), request.profile))) {}

    void cost() {
        data_.title = QObject::tr("Cell cost");
        fill([](std::size_t, const navlib::CellInfo& info) {
            return info.cost == navlib::kImpassable ? OverlayData::kNone : info.cost;
        });
    }

    void graph() {
        data_.title = QObject::tr("Moves from a cell");
        data_.moves.resize(data_.values.size());
        std::size_t nodes = 0;
        std::size_t edges = 0;
        fill([&](std::size_t index, const navlib::CellInfo& info) -> double {
            if (!info.fits)
                return OverlayData::kNone;
            data_.moves[index] = info.moves;
            ++nodes;
            edges += static_cast<std::size_t>(std::popcount(info.moves));
            return std::popcount(info.moves);
        });
        data_.summary = QObject::tr("Nodes: %1. Moves: %2.").arg(nodes).arg(edges);
    }

    void index() {
        data_.title = QObject::tr("Separator depth");
        context_.bakeIndex();
        fill([](std::size_t, const navlib::CellInfo& info) { return info.fits ? info.separatorDepth : -1; });
        const navlib::MemoryUse memory = context_.map().memory();
        const navlib::ProfileMemory& own = itemAt(memory.profiles, request_.profile);
        if (own.index != navlib::IndexKind::None)
            data_.summary = QObject::tr("The index takes %1 kB.").arg(own.indexBytes / 1000 + 1);
        else
            data_.summary = QObject::tr("The index is not built yet, or is over its memory budget.");
    }

    void islands() {
        data_.title = QObject::tr("Islands, largest first");
        std::map<int, std::size_t> numbers;
        std::vector<std::size_t> sizes;
        auto last = numbers.end();
        fill([&](std::size_t, const navlib::CellInfo& info) -> double {
            if (!info.fits)
                return OverlayData::kNone;
            if (last == numbers.end() || last->first != info.region)
                last = numbers.try_emplace(info.region, numbers.size()).first;
            sizes.resize(numbers.size());
            ++sizes[last->second];
            return static_cast<double>(last->second);
        });
        std::vector<std::size_t> order(sizes.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t island) {
            return std::pair(-static_cast<std::ptrdiff_t>(sizes[island]), island);
        });
        std::vector<float> ranks(order.size());
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            ranks[order[rank]] = static_cast<float>(rank + 1);
        for (float& value : data_.values)
            value = value == OverlayData::kNone ? value : ranks[static_cast<std::size_t>(value)];
        data_.summary = QObject::tr("Islands: %1.").arg(sizes.size());
    }

    /// The bake anchors its squares at their top left. A designer wants them where the agent stands.
    void clearance() {
        data_.title = QObject::tr("Largest agent that fits");
        fill([](std::size_t, const navlib::CellInfo& info) { return info.clearance; });
        const navlib::Grid& grid = data_.grid;
        const navlib::Lattice lattice(grid.shape);
        if (lattice.isHex()) {
            std::ranges::replace(data_.values, 0.0F, OverlayData::kNone);
            return;
        }
        const std::vector<float> squares = data_.values;
        for (int row = 0; row < grid.floors * grid.height; ++row) {
            Cell cell{0, row % grid.height, row / grid.height};
            context_.poll();
            int size = 0;
            const auto fits = [&](int wanted) {
                const Rect body = lattice.bodyBounds(cell, wanted);
                const Cell corner{body.x, body.y, cell.floor};
                return grid.contains(corner) && squares[grid.indexOf(corner)] >= static_cast<float>(wanted);
            };
            // A cell's answer is near its neighbour's.
            for (cell.x = 0; cell.x < grid.width; ++cell.x) {
                while (size > 0 && !fits(size))
                    --size;
                while (fits(size + 1))
                    ++size;
                data_.values[grid.indexOf(cell)] = size > 0 ? static_cast<float>(size) : OverlayData::kNone;
            }
        }
    }

    void field(navlib::Flow flow) {
        const bool inward = flow == navlib::Flow::ToSources;
        const Endpoint& end = inward ? request_.to : request_.from;
        data_.title =
            (inward ? QObject::tr("Cost to reach %1") : QObject::tr("Cost from %1")).arg(endpointText(end));
        data_.sources = cellsOfEndpoint(context_.level(), end);
        navlib::Field field;
        orThrow(query_.findField({data_.sources, flow}, field));
        data_.values = std::move(field.costs);
        std::ranges::replace(data_.values, std::numeric_limits<float>::infinity(), OverlayData::kNone);
        if (inward) {
            data_.moves = std::move(field.steps);
            for (std::uint8_t& step : data_.moves)
                step =
                    step < navlib::kDirectionCount ? navlib::maskOf(static_cast<navlib::Direction>(step)) : 0;
        }
        summariseReach();
    }

    void range() {
        if (std::holds_alternative<TagRef>(request_.from) || std::holds_alternative<ZoneRef>(request_.from))
            throw UserError(QObject::tr("a range starts at one cell or marker, and not at a tag or a zone")
                                .toStdString());
        data_.title =
            QObject::tr("Within %1 of %2").arg(amountText(request_.budget), endpointText(request_.from));
        data_.sources = cellsOfEndpoint(context_.level(), request_.from);
        std::vector<navlib::ReachedCell> cells;
        orThrow(query_.findRange({data_.sources.front(), request_.budget}, cells));
        for (const navlib::ReachedCell& reached : cells)
            data_.values[data_.grid.indexOf(reached.cell)] = static_cast<float>(reached.cost);
        summariseReach();
    }

    void traffic() {
        data_.title =
            QObject::tr("Paths, %1 to %2").arg(endpointText(request_.from), endpointText(request_.to));
        countTraffic(context_, query_, request_, data_);
    }

    void towers() {
        data_.title = QObject::tr("A tower adds to the path");
        fill([](std::size_t, const navlib::CellInfo& info) {
            return info.cost == navlib::kImpassable ? OverlayData::kNone : 0;
        });
        const std::vector<Cell> starts = cellsOfEndpoint(context_.level(), request_.from);
        data_.sources = cellsOfEndpoint(context_.level(), request_.to);
        rateTowerSites(context_, query_, request_.profile, starts, data_.sources, data_);
        data_.sources.insert(data_.sources.end(), starts.begin(), starts.end());
    }

private:
    template <class ValueOf> void fill(const ValueOf& valueOf) {
        const navlib::Grid& grid = data_.grid;
        CellRows rows(context_.map(), request_.profile);
        std::size_t index = 0;
        for (int row = 0; row < grid.floors * grid.height; ++row) {
            context_.poll();
            for (const navlib::CellInfo& info : rows.read(row % grid.height, row / grid.height)) {
                data_.values[index] = static_cast<float>(valueOf(index, info));
                ++index;
            }
        }
    }

    void summariseReach() {
        const auto cells =
            std::ranges::count_if(data_.values, [](float value) { return value != OverlayData::kNone; });
        data_.summary =
            cells > 0 ? QObject::tr("Cells: %1.").arg(cells) : QObject::tr("The agent cannot stand there.");
    }

    const AnalysisContext& context_;
    const OverlayRequest& request_;
    OverlayData& data_;
    navlib::Query query_;
};

} // namespace

QString OverlayData::textAt(Cell cell) const {
    const std::optional<float> value = at(cell);
    if (!value)
        return {};
    if (kind != OverlayKind::Towers)
        return amountText(*value);
    return *value == kCuts ? QObject::tr("a tower cuts the path")
                           : QObject::tr("a tower adds %1").arg(amountText(*value));
}

OverlayData computeOverlay(const AnalysisContext& context, const OverlayRequest& request) {
    const navlib::Grid& grid = context.level().grid;
    OverlayData data{request.kind, grid, std::vector(grid.cellCount(), OverlayData::kNone)};
    OverlayMaker maker(context, request, data);
    switch (request.kind) {
    case OverlayKind::Cost:
        maker.cost();
        break;
    case OverlayKind::Graph:
        maker.graph();
        break;
    case OverlayKind::Index:
        maker.index();
        break;
    case OverlayKind::Islands:
        maker.islands();
        break;
    case OverlayKind::Clearance:
        maker.clearance();
        break;
    case OverlayKind::Distance:
        maker.field(navlib::Flow::FromSources);
        break;
    case OverlayKind::Range:
        maker.range();
        break;
    case OverlayKind::Flow:
        maker.field(navlib::Flow::ToSources);
        break;
    case OverlayKind::Traffic:
        maker.traffic();
        break;
    case OverlayKind::Towers:
        maker.towers();
        break;
    case OverlayKind::Waiting:
        countWaiting(context, data);
        break;
    }
    context.poll();
    data.low = std::numeric_limits<float>::max();
    for (const float value : data.values) {
        data.low = value == OverlayData::kNone ? data.low : std::min(data.low, value);
        data.high = value == OverlayData::kCuts ? data.high : std::max(data.high, value);
    }
    data.low = std::min(data.low, data.high);
    if (request.kind != OverlayKind::Waiting) // Each wave has its own profile.
        data.title +=
            " (" + QString::fromStdString(itemAt(context.level().profiles, request.profile).name) + ')';
    return data;
}

} // namespace waypaint
