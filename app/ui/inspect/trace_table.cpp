#include "ui/inspect/trace_table.h"

#include "render/trace_painter.h"
#include "ui/look/controls.h"

#include <QtWidgets>

#include <numeric>

namespace waypaint {

class TraceTable::Model : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { kCell, kG, kH, kF, kPrevious, kState, kCount };

    using QAbstractTableModel::QAbstractTableModel;

    const SearchTrace* trace = nullptr;
    int step = 0;

    void setTrace(const SearchTrace* next) {
        beginResetModel();
        trace = next;
        order_.clear();
        sortRows();
        endResetModel();
    }

    Cell cellOfRow(int row) const {
        return trace->cellOfRow(order_.empty() ? row : waypaint::itemAt(order_, row));
    }
    /// -1 if it has none.
    int rowOf(Cell cell) const {
        const int row = trace != nullptr ? trace->rowOf(cell) : -1;
        return row < 0 || order_.empty() ? row
                                         : static_cast<int>(std::ranges::find(order_, row) - order_.begin());
    }

    void sort(int column, Qt::SortOrder direction) override {
        sortedBy_ = column;
        descending_ = direction == Qt::DescendingOrder;
        sortAgain();
    }
    bool isSorted() const { return sortedBy_ >= 0; }
    /// For the current step. The selected row stays with its cell.
    void sortAgain() {
        emit layoutAboutToBeChanged();
        const QModelIndexList held = persistentIndexList();
        std::vector<Cell> cells;
        for (const QModelIndex& place : held)
            cells.push_back(cellOfRow(place.row()));
        sortRows();
        for (int at = 0; at < countOf(cells); ++at)
            changePersistentIndex(held[at], index(rowOf(waypaint::itemAt(cells, at)), held[at].column()));
        emit layoutChanged();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || trace == nullptr ? 0 : trace->rowCount();
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return kCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal)
            return {};
        if (role == Qt::DisplayRole)
            return QStringList{TraceTable::tr("Cell"), "g", "h", "f", TraceTable::tr("Previous"),
                               TraceTable::tr("State")}[section];
        if (role != Qt::ToolTipRole)
            return {};
        return QStringList{
            TraceTable::tr("Click a row to see its cell"),
            TraceTable::tr("The cost from the start, so far"),
            TraceTable::tr("The heuristic's estimate of the rest"),
            TraceTable::tr("g + h. Click a heading to sort by it."),
            TraceTable::tr("The cell through which it was reached"),
            TraceTable::tr("Which set holds it. Sorted, the open set comes first, by f.")}[section];
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Cell cell = cellOfRow(index.row());
        const CellState state = trace->stateAt(cell, step);
        if (role == Qt::DisplayRole)
            return text(cell, state, index.column());
        if (role == Qt::TextAlignmentRole && index.column() != kState)
            return static_cast<int>(Qt::AlignCenter);
        if (role == Qt::ForegroundRole && state == CellState::Unreached)
            return QApplication::palette().placeholderText();
        if (role == Qt::DecorationRole && index.column() == kState && state != CellState::Unreached)
            return state == CellState::Open ? kOpenColour : kClosedColour;
        return {};
    }

private:
    /// Ties go as in the open set. Cells that are not reached come last, either way.
    std::tuple<bool, double, double, double> keyOf(Cell cell) const {
        const auto numberOf = [this](Cell any) { return static_cast<double>(trace->grid().indexOf(any)); };
        const double sign = descending_ ? -1 : 1;
        if (sortedBy_ == kCell)
            return {false, sign * numberOf(cell), 0, 0};
        const std::optional<SearchTrace::Event> event = trace->latest(cell, step);
        if (!event)
            return {true, 0, 0, 0};
        const double f = event->g + event->h;
        const std::array<double, kCount> values{0,
                                                event->g,
                                                event->h,
                                                f,
                                                numberOf(event->parent),
                                                event->kind == SearchTrace::Event::Kind::Taken ? 1.0 : 0.0};
        return {false, sign * waypaint::itemAt(values, sortedBy_), f, event->h};
    }

    void sortRows() {
        order_.resize(isSorted() ? static_cast<std::size_t>(rowCount({})) : 0);
        std::iota(order_.begin(), order_.end(), 0);
        std::vector<decltype(keyOf({}))> keys;
        keys.reserve(order_.size());
        for (const int row : order_)
            keys.push_back(keyOf(trace->cellOfRow(row)));
        std::ranges::sort(order_, {}, [&](int row) { return std::pair(waypaint::itemAt(keys, row), row); });
    }

    QString text(Cell cell, CellState state, int column) const {
        if (column == kCell)
            return trace->nameOf(cell);
        if (state == CellState::Unreached)
            return column == kState ? TraceTable::tr("not reached") : QString();
        const SearchTrace::Event event = *trace->latest(cell, step);
        switch (column) {
        case kG:
            return scoreText(event.g);
        case kH:
            return scoreText(event.h);
        case kF:
            return scoreText(event.g + event.h);
        case kPrevious:
            return event.parent == cell ? QString() : trace->nameOf(event.parent);
        default:
            return state == CellState::Open ? TraceTable::tr("open") : TraceTable::tr("closed");
        }
    }

    int sortedBy_ = -1;
    bool descending_ = false;
    std::vector<int> order_; ///< The trace's row for each of the table's. Empty while they are the same.
};

TraceTable::TraceTable() : model_(new Model(this)) {
    described(this, tr("Cells of the search"), tr("What the search knows of each cell at this step"));
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setIconSize({9, 9});
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(Model::kState, QHeaderView::Fixed);
    horizontalHeader()->resizeSection(Model::kState, fontMetrics().horizontalAdvance(tr("not reached")) + 14);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &TraceTable::scrollToTop);
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] { model_->sortAgain(); });
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (!following_ && index.isValid())
                    emit cellChosen(model_->cellOfRow(index.row()));
            });
}

void TraceTable::setTrace(const SearchTrace* trace) { model_->setTrace(trace); }

void TraceTable::setStep(int step) {
    constexpr int kMostRowsSortedAtOnce = 20'000;
    if (std::exchange(model_->step, step) != step && model_->isSorted()) {
        if (model_->rowCount({}) <= kMostRowsSortedAtOnce)
            model_->sortAgain();
        else
            pause_.start(200);
    }
    viewport()->update();
}

void TraceTable::showCell(Cell cell) {
    const QScopedValueRollback guard(following_, true);
    const int row = model_->rowOf(cell);
    selectionModel()->setCurrentIndex(model_->index(row, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(currentIndex());
}

} // namespace waypaint
