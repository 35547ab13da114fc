#pragma once

#include "index/clique.h"

// An *open* subdomain is a rectangle of even ground. Its costs follow from a formula, so it has no tables.
namespace navlib::detail {

/// What a way over open ground costs, by the steps that it spans.
struct StepCosts {
    StepCosts() = default;
    StepCosts(const Graph& graph, double costPerLength);

    float straight = 0; ///< For each step along the longer axis.
    float falling = 0;  ///< On top of that, for a step south-east or north-west.
    float rising = 0;   ///< Likewise, north-east or south-west.
};

/// Sets a subdomain's `openBox` and `evenCost` if it is open. Its children's are known.
void findOpenBox(const Graph& graph, Subdomain& domain);

void fillOpenClique(const Graph& graph, const Subdomain& domain, Clique& clique);

/// Lowers the costs of an open subdomain's cells, by cell id, to the cheapest way to any of them or of its
/// boundary, with that cell's cost added.
void lowerAcrossOpenBox(const Graph& graph, const Subdomain& domain, float* costs);

} // namespace navlib::detail
