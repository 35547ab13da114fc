#include "level/user_error.h"
#include "ui/editor.h"
#include "ui/features.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {
namespace {

/// A row for each terrain and each layer. The first column holds the defaults, and each other a profile.
class CostModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(CostModel)

public:
    CostModel(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {
        connect(&editor.workspace(), &Workspace::settled, this, &CostModel::follow);
        follow();
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return countOf(rows_); }
    int columnCount(const QModelIndex& /*parent*/) const override { return countOf(profiles_) + 1; }
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const bool isRow = orientation == Qt::Vertical;
        if (role == Qt::DecorationRole && isRow)
            return swatchIcon(itemAt(rows_, section).colour);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        QString name = tr("Base");
        if (isRow || section > 0)
            name = QString::fromStdString(isRow ? itemAt(rows_, section).name
                                                : itemAt(profiles_, section - 1).name);
        return role == Qt::DisplayRole ? name : plainTip(name);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = itemAt(rows_, index.row());
        std::optional<double> own = row.standard;
        if (index.column() > 0) {
            const std::map<int, double>& values = ownValues(itemAt(profiles_, index.column() - 1), row);
            own = values.contains(row.part.index) ? std::optional(values.at(row.part.index)) : std::nullopt;
        }
        const double value = own.value_or(row.standard);
        const bool isLayer = row.part.kind == Part::Kind::Layer;
        switch (role) {
        case Qt::DisplayRole:
            return value == navlib::kImpassable ? tr("wall")
                                                : (isLayer && value > 0 ? "+" : "") + localNumber(value);
        case Qt::EditRole:
            return own ? data(index, Qt::DisplayRole) : QString();
        case Qt::ForegroundRole:
            return own ? QApplication::palette().text()
                       : QApplication::palette().brush(QPalette::Disabled, QPalette::Text);
        case Qt::TextAlignmentRole:
            return static_cast<int>(Qt::AlignCenter);
        case Qt::ToolTipRole:
            return isLayer ? tr("What a fully painted cell adds. Leave a profile's empty for the first "
                                "column's weight.")
                           : tr("What a cell costs. For a profile, type x for impassable, or nothing for the "
                                "first column's cost.");
        default:
            return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const Row row = itemAt(rows_, index.row());
        const QString text = value.toString().trimmed();
        if (text == data(index, Qt::EditRole).toString())
            return true;
        editor_.document().edit(tr("Change Cost"), [&](Level& level) {
            if (index.column() > 0 && text.isEmpty())
                ownValues(itemAt(level.profiles, index.column() - 1), row).erase(row.part.index);
            else if (index.column() > 0)
                ownValues(itemAt(level.profiles, index.column() - 1), row)[row.part.index] =
                    parsed(text, row, true);
            else if (row.part.kind == Part::Kind::Layer)
                itemAt(level.layers, row.part.index).weight = parsed(text, row, false);
            else
                itemAt(level.terrains, row.part.index).cost = parsed(text, row, false);
        });
        return true;
    }

private:
    struct Row {
        Part part;
        std::string name;
        Colour colour;
        double standard;

        bool operator==(const Row&) const = default;
    };

    template <class AnyProfile>
    static auto ownValues(AnyProfile& profile, const Row& row) -> decltype((profile.layerWeights)) {
        return row.part.kind == Part::Kind::Layer ? profile.layerWeights : profile.terrainCosts;
    }

    static double parsed(const QString& text, const Row& row, bool forProfile) {
        const bool isLayer = row.part.kind == Part::Kind::Layer;
        if (!isLayer && forProfile &&
            QStringList{"x", tr("wall"), tr("impassable")}.contains(text, Qt::CaseInsensitive))
            return navlib::kImpassable;
        const double low = isLayer ? -navlib::kMaxCost : 0;
        const std::optional<double> number = parseNumber(text);
        if (!number || *number < low || *number > navlib::kMaxCost)
            throw UserError(tr("\"%1\" is not a number from %2 to %3.")
                                .arg(text, localNumber(low), localNumber(navlib::kMaxCost))
                                .toStdString());
        return *number;
    }

    void follow() {
        const Level& level = editor_.document().level();
        std::vector<Row> rows;
        rows.reserve(level.layers.size() + level.terrains.size());
        for (const CostLayer& layer : level.layers)
            rows.push_back({{Part::Kind::Layer, countOf(rows)}, layer.name, layer.colour, layer.weight});
        for (const TerrainType& terrain : level.terrains)
            rows.push_back({{Part::Kind::Terrain, countOf(rows) - countOf(level.layers)},
                            terrain.name,
                            terrain.colour,
                            terrain.cost});
        if (rows == rows_ && level.profiles == profiles_)
            return;
        const bool sameShape = rows.size() == rows_.size() && level.profiles.size() == profiles_.size();
        if (!sameShape)
            beginResetModel();
        rows_ = std::move(rows);
        profiles_ = level.profiles;
        if (!sameShape)
            return endResetModel();
        emit dataChanged(index(0, 0), index(countOf(rows_) - 1, countOf(profiles_)));
        emit headerDataChanged(Qt::Vertical, 0, countOf(rows_) - 1);
        emit headerDataChanged(Qt::Horizontal, 0, countOf(profiles_));
    }

    Editor& editor_;
    std::vector<Row> rows_;
    std::vector<Profile> profiles_;
};

/// Keeps the keys that start a cost from acting as shortcuts.
class TypingTable : public QTableView {
protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride) {
            const auto* key = static_cast<QKeyEvent*>(event);
            event->setAccepted(
                QList<int>{Qt::Key_Minus, Qt::Key_Plus, Qt::Key_X, Qt::Key_Backspace, Qt::Key_Delete}
                    .contains(key->key()) &&
                !key->modifiers().testFlag(Qt::ControlModifier));
            return true;
        }
        return QTableView::event(event);
    }
};

} // namespace

void installCostTable(Editor& editor) {
    const ActionSpec spec{"costs-panel", QObject::tr("Costs"),
                          QObject::tr("Shows what each terrain and layer costs each profile.")};
    auto* table = described(new TypingTable, spec.text, spec.tip);
    table->setModel(new CostModel(editor, table));
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                           QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    table->setCornerButtonEnabled(false);
    table->horizontalHeader()->setMinimumSectionSize(34);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->verticalHeader()->setDefaultSectionSize(24);
    table->verticalHeader()->setMaximumWidth(110);
    editor.addPanel(spec, DockPlace::RightBottom, table);
}

} // namespace waypaint
