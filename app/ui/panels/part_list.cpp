#include "ui/panels/part_list.h"

#include "tools/ink.h"
#include "ui/canvas/canvas.h"
#include "ui/editor.h"
#include "ui/look/controls.h"
#include "ui/look/icons.h"

#include <QtWidgets>

namespace waypaint {
namespace {

enum PartColumn : std::uint8_t { kNameColumn, kDetailColumn, kEyeColumn, kLockColumn, kPartColumnCount };

} // namespace

class PartList::Model : public QAbstractTableModel {
public:
    Model(Editor& editor, QObject* parent) : QAbstractTableModel(parent), editor_(editor) {}

    const std::vector<PartRow>& rows() const { return rows_; }

    /// The row's part once a running edit has ended, unless that moves or removes it.
    std::optional<Part> settledPart(const PartRow& row) const {
        const auto asked = std::pair(row.part, row.name);
        editor_.document().waitForEdit();
        const auto isAsked = [&](const PartRow& now) { return std::pair(now.part, now.name) == asked; };
        return std::ranges::any_of(rows_, isAsked) ? std::optional(asked.first) : std::nullopt;
    }

    void setRows(std::vector<PartRow> rows) {
        if (rows == rows_)
            return;
        const bool sameCount = rows.size() == rows_.size();
        if (!sameCount)
            beginResetModel();
        rows_ = std::move(rows);
        if (sameCount)
            emit dataChanged(index(0, 0), index(countOf(rows_) - 1, kPartColumnCount - 1));
        else
            endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : countOf(rows_); }
    int columnCount(const QModelIndex& /*parent*/) const override { return kPartColumnCount; }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        const bool renames = index.isValid() && index.column() == kNameColumn &&
                             !itemAt(rows_, index.row()).fixed &&
                             itemAt(rows_, index.row()).part.kind != Part::Kind::Reference;
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, renames);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const PartRow& row = itemAt(rows_, index.row());
        if (index.column() >= kEyeColumn)
            return row.view ? switchData(*row.view, index.column() == kEyeColumn, role) : QVariant();
        const bool isName = index.column() == kNameColumn;
        if (role == Qt::DisplayRole || role == Qt::EditRole)
            return isName ? row.name : row.detail;
        if (role == Qt::DecorationRole && isName)
            return row.icon.isEmpty() ? swatchIcon(row.colour) : themedIcon(row.icon);
        if (role == Qt::DecorationRole && row.failing)
            return themedIcon("failed");
        if ((role == Qt::ToolTipRole || role == Qt::AccessibleDescriptionRole) && !row.tip.isEmpty())
            return role == Qt::ToolTipRole ? plainTip(row.tip) : row.tip;
        if (role == Qt::ForegroundRole && !isName)
            return QApplication::palette().placeholderText();
        if (role == Qt::TextAlignmentRole && !isName)
            return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
        return {};
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        if (const std::optional<Part> part = settledPart(itemAt(rows_, index.row()))) {
            editor_.document().edit(PartList::tr("Rename"), [&](Level& level) {
                renamePart(level, *part, value.toString().trimmed().toStdString());
            });
        }
        return true;
    }

private:
    static QVariant switchData(const LayerView& view, bool isEye, int role) {
        if (role == Qt::DecorationRole)
            return themedIcon(isEye ? (view.visible ? "shown" : "hidden")
                                    : (view.locked ? "locked" : "unlocked"));
        if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)
            return {};
        if (isEye)
            return view.visible ? PartList::tr("Shown. Click to hide.")
                                : PartList::tr("Hidden, but it still counts. Click to show.");
        return view.locked ? PartList::tr("Locked. Click to unlock.")
                           : PartList::tr("Click to lock against edits.");
    }

    Editor& editor_;
    std::vector<PartRow> rows_;
};

void toggleView(Document& document, Part part, bool LayerView::* flag) {
    document.edit(flag == &LayerView::visible ? PartList::tr("Show or Hide Layer")
                                              : PartList::tr("Lock or Unlock Layer"),
                  [=](Level& level) { viewOf(level, part).*flag = !(viewOf(level, part).*flag); });
}

QString costDetail(const Document& document, std::map<int, double> Profile::* own, int index,
                   const QString& format, double standard) {
    const Profile& profile = itemAt(document.level().profiles, document.profile());
    const auto found = (profile.*own).find(index);
    if (found == (profile.*own).end())
        return format.arg(localNumber(standard));
    const QString value =
        found->second == navlib::kImpassable ? QObject::tr("wall") : localNumber(found->second);
    return shortened(QString::fromStdString(profile.name)) + ": " + value;
}

PartList::PartList(Editor& editor, const QString& name, Rows rows, const std::vector<ActionId>& adders,
                   Order order)
    : editor_(editor),
      rows_(std::move(rows)),
      model_(new Model(editor, this)),
      view_(described(new QTreeView, name, tr("Click to choose, and double-click to rename"))),
      footer_(new QHBoxLayout) {
    view_->setModel(model_);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setHeaderHidden(true);
    view_->setAllColumnsShowFocus(true);
    view_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    view_->setMinimumHeight(48);
    hint_ = plainLabel(tr("Empty list"), true);
    hint_->setObjectName("note");
    hint_->setAlignment(Qt::AlignCenter);
    (new QVBoxLayout(view_->viewport()))->addWidget(hint_);
    QHeaderView* header = view_->header();
    header->setStretchLastSection(false);
    header->setMinimumSectionSize(24);
    header->setResizeContentsPrecision(50);
    header->setSectionResizeMode(kNameColumn, QHeaderView::Stretch);
    header->setSectionResizeMode(kDetailColumn, QHeaderView::ResizeToContents);
    header->resizeSection(kEyeColumn, 26);
    header->resizeSection(kLockColumn, 26);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(view_);
    column->addLayout(footer_);
    footer_->setContentsMargins(4, 2, 6, 2);
    footer_->setSpacing(1);
    addButtons(adders, order);

    connect(view_, &QTreeView::clicked, this, &PartList::choose);
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (!refreshing_ && index.isValid() && index.column() < kEyeColumn)
                    choose(index);
            });
    // A click below the last row leaves none chosen, and the buttons need one.
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        for (const auto& enable : enablers_)
            enable();
    });
    connect(&editor.workspace(), &Workspace::settled, this, &PartList::refresh);
    connect(&editor.workspace(), &Workspace::focusChanged, this, &PartList::refresh);
}

void PartList::setHint(const QString& text) { hint_->setText(text); }

void PartList::addActionButton(ActionId id) { footer_->addWidget(actionButton(editor_.action(id))); }

void PartList::addButtons(const std::vector<ActionId>& adders, Order order) {
    for (const ActionId id : adders)
        addActionButton(id);
    const auto addButton = [this](QToolButton* button, const auto& allowed, const auto& change) {
        footer_->addWidget(button);
        enablers_.emplace_back([=, this] {
            button->setEnabled(currentRow() != nullptr && !currentRow()->fixed &&
                               allowed(currentRow()->part));
        });
        connect(button, &QToolButton::clicked, this, [=, this] {
            editor_.finishTyping();
            if (const auto part = currentRow() != nullptr ? model_->settledPart(*currentRow()) : std::nullopt)
                change(*part);
        });
    };
    const auto addMover = [&](QToolButton* button, int step) {
        const auto canMove = [step, this](Part part) {
            return part.kind != Part::Kind::Reference &&
                   exists(editor_.document().level(), {part.kind, part.index + step});
        };
        addButton(button, canMove, [step, this](Part part) {
            editor_.document().edit(tr("Reorder"),
                                    [=](Level& level) { reorderPart(level, part, part.index + step); });
            editor_.document().setFocus({part.kind, part.index + step});
        });
    };
    if (order != Order::Fixed) {
        const int up = order == Order::FirstOnTop ? -1 : 1;
        addMover(iconButton("up", tr("Move up"), tr("Move the chosen row up")), up);
        addMover(iconButton("down", tr("Move down"), tr("Move the chosen row down")), -up);
    }
    addButton(
        iconButton("remove", tr("Remove"), tr("Remove the chosen row")), [](Part) { return true; },
        [this](Part part) {
            editor_.document().edit(tr("Remove"), [=](Level& level) {
                if (part.kind >= Part::Kind::Marker)
                    requireEditable(level, part);
                removePart(level, part);
            });
        });
    footer_->addStretch();
}

const PartRow* PartList::currentRow() const {
    const QModelIndexList chosen = view_->selectionModel()->selectedRows();
    return chosen.isEmpty() ? nullptr : &itemAt(model_->rows(), chosen.front().row());
}

void PartList::choose(const QModelIndex& index) {
    const PartRow row = itemAt(model_->rows(), index.row());
    if (index.column() < kEyeColumn) {
        editor_.document().setFocus(row.part);
        if (row.cell)
            editor_.canvas().reveal(*row.cell);
    } else if (row.view) {
        toggleView(editor_.document(), row.part,
                   index.column() == kEyeColumn ? &LayerView::visible : &LayerView::locked);
    }
    refresh();
}

void PartList::refresh() {
    if (!isVisible())
        return;
    const QScopedValueRollback guard(refreshing_, true);
    const Document& document = editor_.document();
    model_->setRows(rows_(document));
    const std::vector<PartRow>& rows = model_->rows();
    hint_->setVisible(rows.empty());
    const bool hasViews = std::ranges::any_of(rows, [](const PartRow& row) { return row.view.has_value(); });
    view_->setColumnHidden(kEyeColumn, !hasViews);
    view_->setColumnHidden(kLockColumn, !hasViews);
    auto chosen = rows.end();
    for (const Part part :
         {document.focus(), document.target(), Part{Part::Kind::Profile, document.profile()}})
        chosen = chosen != rows.end() ? chosen : std::ranges::find(rows, part, &PartRow::part);
    const int row = chosen == rows.end() ? -1 : static_cast<int>(chosen - rows.begin());
    if (row != view_->currentIndex().row() || currentRow() == nullptr)
        view_->selectionModel()->setCurrentIndex(model_->index(row, 0), QItemSelectionModel::ClearAndSelect |
                                                                            QItemSelectionModel::Rows);
    for (const auto& enable : enablers_)
        enable();
}

} // namespace waypaint
