#pragma once

#include "graph/embedding.h"
#include "navlib/path.h"
#include "navlib/path_request.h"

#include <vector>

namespace navlib::detail {

/// A request without its places: no start, goal or list. Copying a predicate could allocate.
inline PathRequest optionsOf(const PathRequest& request) {
    return {.start = {},
            .goal = {},
            .radius = request.radius,
            .startHeading = request.startHeading,
            .goalHeading = request.goalHeading,
            .allowPartial = request.allowPartial,
            .smooth = request.smooth,
            .cutsPastBlocked = request.cutsPastBlocked,
            .maxCost = request.maxCost,
            .minRadius = request.minRadius,
            .inSight = request.inSight,
            .allowBlockedStart = request.allowBlockedStart,
            .engine = request.engine,
            .strategy = request.strategy,
            .heuristic = request.heuristic,
            .listener = request.listener};
}

/// Turns a game's requests into the plane's cells and directions, and answers back. Where the plane is the
/// grid itself, it copies nothing. What it gives lasts until the next call of the same function.
class Translator final : private SearchListener {
public:
    explicit Translator(const Grid& grid) : embedding_(grid) {}
    Translator(const Translator&) = delete;
    Translator& operator=(const Translator&) = delete;

    /// A cell outside the grid stays outside.
    Cell toPlane(Cell cell) const { return embedding_.isIdentity() ? cell : embedding_.toPlane(cell); }
    /// The request's predicate and listener outlive the search. This ends what `goalsToPlane` gave.
    /// Blocked cells and doors are the view's business, and may be left out.
    const PathRequest& toPlane(const PathRequest& request) {
        return embedding_.isIdentity() ? request : translated(request);
    }
    std::span<const Cell> goalsToPlane(std::span<const Cell> cells) { return toPlane(cells, goals_); }
    /// For blocked cells, or starts.
    std::span<const Cell> othersToPlane(std::span<const Cell> cells) { return toPlane(cells, others_); }

    void toGrid(Path& path) const {
        if (!embedding_.isIdentity())
            translateBack(path);
    }

private:
    const PathRequest& translated(const PathRequest& request);
    void translateBack(Path& path) const;
    std::span<const Cell> toPlane(std::span<const Cell> cells, std::vector<Cell>& copies) const;

    void opened(Cell cell, Cell parent, double g, double h) override {
        listener_->opened(embedding_.toGrid(cell), embedding_.toGrid(parent), g, h);
    }
    void expanded(Cell cell, double g) override { listener_->expanded(embedding_.toGrid(cell), g); }
    void rejected(Cell cell, Cell parent, double g) override {
        listener_->rejected(embedding_.toGrid(cell), embedding_.toGrid(parent), g);
    }

    Embedding embedding_;
    PathRequest request_{};
    SearchListener* listener_ = nullptr;
    std::vector<Cell> goals_;
    std::vector<Cell> starts_;
    std::vector<Cell> others_;
};

} // namespace navlib::detail
