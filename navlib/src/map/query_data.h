#pragma once

#include "data/validate.h"
#include "map/change_log.h"
#include "map/map_data.h"
#include "navlib/query.h"
#include "search/cost_finder.h"
#include "search/cut_finder.h"
#include "search/must_pass.h"
#include "search/path_finder.h"
#include "search/query_doors.h"
#include "search/range.h"
#include "search/shadow_caster.h"
#include "search/slider.h"
#include "search/translator.h"
#include "search/unit_steps.h"

// What the source files of `Query` share.
namespace navlib::detail {

struct QueryData {
    QueryData(std::shared_ptr<MapData> shared, int index)
        : map(std::move(shared)),
          profile(static_cast<std::size_t>(index)),
          reader(map->revisions),
          view(*reader.pin().profiles[profile].graph),
          search(view),
          finder(view, search),
          costFinder(search, finder),
          range(view, search),
          unitSteps(view.graph()),
          cutFinder(view.graph()),
          mustPass(view.graph()),
          slider(view.world().grid),
          sight(view.world().grid),
          translator(view.world().grid) {
        reader.unpin();
    }

    std::shared_ptr<MapData> map;
    std::size_t profile;
    Published<Revision>::Reader reader;
    GraphView view;
    GridSearch search;
    PathFinder finder;
    CostFinder costFinder;
    RangeFinder range;
    FieldFlood fieldFlood;
    UnitSteps unitSteps;
    CutFinder cutFinder;
    MustPassFinder mustPass;
    std::vector<CellId> startIds; ///< For those two, as is the next.
    std::vector<CellId> goalIds;
    Slider slider;
    ShadowCaster shadowCaster;
    Sight sight;
    Translator translator;
    QueryDoors doors;
    ChangeLog changes;
    PathRequest slicedRequest{};            ///< Keeps the predicate.
    std::shared_ptr<const Revision> sliced; ///< Set while a sliced search runs.
    bool busy = false;
    std::unique_ptr<QueryData> inner; ///< Serves calls from inside a predicate or a listener.
};

inline Result<> checkLimit(double limit, const char* what) {
    return limit >= 0 ? Result<>() : invalid(std::string(what) + " must be 0 or more");
}

/// One call of a query. It holds the latest revision, and working memory that no other call is using.
class Call {
public:
    explicit Call(QueryData& outer) : data_(idle(outer)), revision_(data_.reader.pin()) { data_.busy = true; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() {
        data_.busy = false;
        data_.reader.unpin();
    }

    QueryData* operator->() const { return &data_; }
    const Revision& revision() const { return revision_; }
    const SharedWorld& world() const { return *revision_.world; }
    const BakedProfile& baked() const { return revision_.profiles[data_.profile]; }
    const Graph& graph() const { return *baked().graph; }
    const Sight& sight() const { return data_.sight.bind(world()); }

    /// Turns the working memory to this revision, which ends a sliced search. `blocked` has the grid's cells,
    /// and `start` is on the plane. With door states, which are checked, the view may have a graph of its
    /// own.
    void startSearch(std::span<const Cell> blocked = {}, std::optional<Cell> start = {},
                     std::span<const DoorState> doors = {}, bool cutsPastBlocked = false) const {
        bind(blocked, start ? std::span(&*start, 1) : std::span<const Cell>(), doors, cutsPastBlocked);
    }

    /// The request is checked. Its predicate and listener outlive the search.
    void beginPath(const PathRequest& request) const {
        const PathRequest& onPlane = data_.translator.toPlane(request);
        bind(request.blocked, startsOf(onPlane), request.doors, request.cutsPastBlocked);
        data_.finder.begin(onPlane, data_.doors.open());
    }

    /// As `startSearch`, for any number of starts.
    void bind(std::span<const Cell> blocked, std::span<const Cell> starts, std::span<const DoorState> doors,
              bool cutsPastBlocked) const {
        data_.sliced = nullptr;
        data_.finder.bind(data_.doors.choose(baked(), doors));
        data_.view.block(data_.translator.othersToPlane(blocked), starts, cutsPastBlocked);
        if (!doors.empty())
            data_.doors.shutIn(data_.view);
    }

private:
    static QueryData& idle(QueryData& data) {
        if (data.busy && !data.inner)
            data.inner = std::make_unique<QueryData>(data.map, static_cast<int>(data.profile));
        return data.busy ? idle(*data.inner) : data;
    }

    QueryData& data_;
    const Revision& revision_;
};

} // namespace navlib::detail
