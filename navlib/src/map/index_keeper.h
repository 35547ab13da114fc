#pragma once

#include "index/index_builder.h"
#include "search/baked_profile.h"

namespace navlib::detail {

/// Keeps one profile's index in step with its graph, within the effort that it is given. The *serving* index
/// is updated first. With what is left, a *replacement* is made where edits have spoilt or outgrown that one.
///
/// Nothing here depends on a clock, on threads or on queries. After an exception it still works.
class IndexKeeper {
public:
    /// How far a profile's graph has come: the difference of two bounds what differs between their graphs.
    struct Age {
        std::uint64_t edits = 0;
        std::uint64_t cells = 0;
    };

    /// Starts over with an index of the graph as it was at that age, or with none if it found none to fit.
    void reset(std::shared_ptr<const Index> index, Age age, std::size_t budget, const Graph& graph);

    /// Works towards the graph for about `effort`.
    /// Unless the game is `idle`, it leaves open ground without an index.
    BakedProfile advance(const std::shared_ptr<const Graph>& graph, Age age, Effort effort, bool idle);
    /// Catches up at once.
    BakedProfile finish(const std::shared_ptr<const Graph>& graph, Age age, Workers& workers);

    /// Whether `advance` has more to do.
    bool isBehind(const Graph& graph) const;

private:
    /// An index, and the work on its next revision. The steps point into it.
    struct Track {
        std::shared_ptr<const Index> index;
        Age age;
        int rounds = 0;
        IndexBuilder builder;
        Steps steps;

        bool describes(const Graph& graph) const { return index && &index->graph() == &graph; }
    };

    Steps nextRevision(Track& track, std::shared_ptr<const Graph> graph, Age age, Dissection::Renew renew,
                       Workers& workers);
    void serve(const std::shared_ptr<const Graph>& graph, Age age, Effort& left);
    void replace(const std::shared_ptr<const Graph>& graph, Age age, Effort left);
    bool wantsReplacement(const Graph& graph) const;
    void giveUp(const Graph& graph);
    BakedProfile describe(const std::shared_ptr<const Graph>& graph, Age age);

    std::size_t budget_ = 0;
    std::unique_ptr<Workers> alone_ = std::make_unique<Workers>();
    std::unique_ptr<Track> serving_ = std::make_unique<Track>();
    std::unique_ptr<Track> replacement_;
    std::shared_ptr<const Shortcuts> shortcuts_;
    Effort shortcutsEffort_ = 0; ///< What finding them took last.
    /// The positions and links of the last graph for which no index fitted or paid.
    std::optional<std::pair<std::size_t, std::size_t>> refused_;
};

} // namespace navlib::detail
