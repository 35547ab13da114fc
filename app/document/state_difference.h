#pragma once

#include "document/edit_state.h"

namespace waypaint {

/// A state, less what it has in common with a neighbour in the history. The planes that it keeps share
/// all tiles with the neighbour's but those that differ.
class StateDifference {
public:
    StateDifference(EditState state, const EditState& neighbour);

    EditState whole(const EditState& neighbour) const;

private:
    EditState state_;
    std::vector<bool> common_;
};

} // namespace waypaint
