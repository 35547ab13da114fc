#pragma once

#include "analysis/analysis_context.h"

namespace waypaint {

struct WeightRange {
    double low = 0;
    double high = 10;

    bool operator==(const WeightRange&) const = default;
};

struct WeightFlips {
    std::vector<double> weights; ///< Ascending. At each, another path becomes the cheapest.
    bool complete = true; ///< False if there are more than were worth finding; these are spread over them.
};

/// What the layer weighs for this profile, whether by default or by the profile's own number.
double layerWeight(const Level& level, int profile, int layer);

/// A round range that has room on both sides of the weight.
WeightRange rangeAround(double weight);

/// The weights of one layer at which the route's grid path changes. Each flip takes about two searches.
WeightFlips findWeightFlips(const AnalysisContext& context, Route route, int layer, WeightRange range);

} // namespace waypaint
