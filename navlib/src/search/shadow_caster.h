#pragma once

#include "search/view_window.h"

namespace navlib::detail {

/// Finds a field of view by following beams: ranges of slopes from the viewer's centre, both ends included.
/// A cell is seen if a beam holds its centre, so the view agrees with `Sight::sees` on every cell.
class ShadowCaster {
public:
    /// The viewer is inside the grid.
    void findView(const Sight& sight, Cell viewer, double radius, std::vector<Cell>& cells);

private:
    struct Slopes {
        double low;
        double high;
    };

    /// On squares: it is leaving a row, from among the columns `first` to `last`, counted from the viewer's.
    struct Beam {
        Slopes slopes;
        int first;
        int last;
        int depth; ///< The rows between the viewer's and the next.
    };

    void castOverSquares(int step);
    void crossRow(const Beam& beam, int y);
    void castOverHexagons(Direction left);
    template <class Visit> void forEachLitHexagon(int ring, const Visit& visit);
    void shade(Slopes shadow);

    const Sight* sight_ = nullptr;
    Cell viewer_;
    ViewWindow window_;
    std::vector<Beam> beams_;
    std::vector<Slopes> lit_; ///< On hexagons: in order.
    std::vector<Slopes> litBefore_;
};

} // namespace navlib::detail
