#include "ui/inspect/trace_table.h"

#include "render/trace_painter.h"
#include "ui/look/controls.h"

#include <QtWidgets>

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
        endResetModel();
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
        return QStringList{TraceTable::tr("Click a row to see its cell"),
                           TraceTable::tr("The cost from the start, so far"),
                           TraceTable::tr("The heuristic's estimate of the rest"),
                           TraceTable::tr("g + h"),
                           TraceTable::tr("The cell through which it was reached"),
                           TraceTable::tr("Which set holds it")}[section];
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Cell cell = trace->cellOfRow(index.row());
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
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (!following_ && index.isValid())
                    emit cellChosen(model_->trace->cellOfRow(index.row()));
            });
}

void TraceTable::setTrace(const SearchTrace* trace) { model_->setTrace(trace); }

void TraceTable::setStep(int step) {
    model_->step = step;
    viewport()->update();
}

void TraceTable::showCell(Cell cell) {
    const QScopedValueRollback guard(following_, true);
    const int row = model_->trace != nullptr ? model_->trace->rowOf(cell) : -1;
    selectionModel()->setCurrentIndex(model_->index(row, 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(currentIndex());
}

} // namespace waypaint
