#include "field.h"

namespace addon {

using gd::Ref;

Field::Field(Map& map, Sources sources, Ref<Options> options)
    : map_(map), sources_(std::move(sources)), options_(std::move(options)), frame_(map.frame()) {
    Question question(map.shared(), options_);
    fill(question, false);
}

void Field::fill(Question& question, bool repair) {
    const std::vector<navlib::Cell> cells = question.toGrid(sources_.cells);
    const navlib::PathRequest& options = question.options();
    const navlib::FieldRequest request{.sources = cells,
                                       .flow = sources_.flow,
                                       .maxCost = options.maxCost,
                                       .blocked = options.blocked,
                                       .cutsPastBlocked = options.cutsPastBlocked,
                                       .doors = options.doors,
                                       .sourceCosts = sources_.costs,
                                       .fleeWeight = sources_.fleeWeight,
                                       .repair = repair};
    question->findField(request, field_).orThrow();
    frame_ = question.frame();
}

void Field::update() {
    const auto shared = map_->shared();
    shared->ready();
    if (kept_ && kept_->map() == shared &&
        kept_->profile() == shared->profileNamed(options_ ? options_->profile : ""))
        kept_->take(options_);
    else
        kept_.emplace(shared, options_);
    fill(*kept_, true);
}

void describeField(MapClass& map) {
    gd::Class<Field> c(
        "A cost and a next step for every cell: a flow field, or Dijkstra map.",
        "One field steers any number of units. It comes from [method WaypaintMap.find_field_to], "
        "[method WaypaintMap.find_field_from] or [method WaypaintMap.find_flee_field]. It leaves turn "
        "costs out.");
    c.method("get_cost(cell)", "Returns the cell's cost, or [constant @GDScript.INF] if it is cut off.",
             [](Field& self, Vector2i cell) { return self.field().costAt(self.frame().toGrid(cell)); });
    c.method("get_next(cell)",
             "Returns the cell to step to. At a source, and where there is no way, that is the same cell.",
             [](Field& self, Vector2i cell) {
                 return self.frame().fromGrid(self.next(self.frame().toGrid(cell)));
             });
    c.method(
        "get_direction(position, floor = 0)",
        "Returns the unit vector from a position to the centre of the next cell, or zero if there is none.",
        [](Field& self, Vector2 position, int floor) {
            const navlib::Cell cell = self.frame().grid().cellAt(toPoint(position), floor);
            const Vector2 next = self.frame().middleOf(self.next(cell));
            return self.next(cell) == cell ? Vector2{}
                                           : gd::Variant::of(position).call<Vector2>("direction_to", next);
        });
    c.method("update()",
             "Brings the field up to date with its map and its options. After the first call, it mends only "
             "what has "
             "changed.",
             [](Field& self) { self.update(); });

    using navlib::Flow;
    map.method(
        "find_field_to(goals, options = null, goal_costs = [])",
        "Returns each cell's cost and way to the cheapest goal. If [param goal_costs] has a number for each "
        "goal, "
        "a lower one draws from further away.",
        [](Map& self, const Cells& goals, const Ref<Options>& options, const std::vector<double>& costs) {
            return Ref<Field>::make(self, Field::Sources{Flow::ToSources, goals.items(), costs}, options);
        });
    map.method(
        "find_field_from(starts, options = null, start_costs = [])",
        "Returns the cost of reaching each cell from the best start, and the way back.",
        [](Map& self, const Cells& starts, const Ref<Options>& options, const std::vector<double>& costs) {
            return Ref<Field>::make(self, Field::Sources{Flow::FromSources, starts.items(), costs}, options);
        });
    map.method("find_flee_field(threats, options = null, weight = 1.2)",
               "Returns a field that leads to safety, even past a threat, and not into a corner. Lower costs "
               "are safer. "
               "With a greater [param weight], from 1 to 100, distance is worth a longer run.",
               [](Map& self, const Cells& threats, const Ref<Options>& options, double weight) {
                   return Ref<Field>::make(self, Field::Sources{Flow::Flee, threats.items(), {}, weight},
                                           options);
               });
}

} // namespace addon
