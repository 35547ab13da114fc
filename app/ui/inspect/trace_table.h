#pragma once

#include "analysis/search_trace.h"

#include <QTableView>
#include <QTimer>

namespace waypaint {

/// A row for each cell that a search ever reaches, with what it holds at one step. Until it is sorted by
/// a column the rows stay put, so a step costs only the rows in sight.
class TraceTable : public QTableView {
    Q_OBJECT

public:
    TraceTable();

    /// The trace is not owned, and may be null.
    void setTrace(const SearchTrace* trace);
    void setStep(int step);
    /// Selects the cell's row and scrolls to it, without `cellChosen`.
    void showCell(Cell cell);

signals:
    void cellChosen(navlib::Cell cell);

private:
    class Model;

    Model* model_;
    bool following_ = false;
    QTimer pause_; ///< A long table is sorted again only once the stepping stops.
};

} // namespace waypaint
