#include "document/state_difference.h"

#include <tuple>

namespace waypaint {
namespace {

/// Calls `visit` with each member of a level that can be large.
template <class Visit> void forEachBulkyMember(Visit visit) {
    std::apply([&](auto... member) { (visit(member), ...); },
               std::tuple(&Level::walls, &Level::thinWalls, &Level::terrain, &Level::exits, &Level::costs,
                          &Level::layers, &Level::markers, &Level::links, &Level::doors, &Level::zones,
                          &Level::routes));
}

} // namespace

StateDifference::StateDifference(EditState state, const EditState& neighbour) : state_(std::move(state)) {
    forEachBulkyMember([&]<class Member>(Member Level::* member) {
        common_.push_back(state_.level.*member == neighbour.level.*member);
        if (common_.back())
            state_.level.*member = Member();
    });
}

EditState StateDifference::whole(const EditState& neighbour) const {
    EditState state = state_;
    forEachBulkyMember([&, isCommon = common_.begin()](auto member) mutable {
        if (*isCommon++)
            state.level.*member = neighbour.level.*member;
    });
    return state;
}

} // namespace waypaint
