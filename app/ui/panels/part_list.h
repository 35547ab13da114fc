#pragma once

#include "level/parts.h"
#include "ui/ids.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QTreeView;

namespace waypaint {

class Document;
class Editor;

struct PartRow {
    Part part;
    QString name;
    QString icon = {}; ///< A themed icon's name. Without one, the row has a swatch of `colour`.
    Colour colour = 0;
    QString detail = {};
    std::optional<LayerView> view = {}; ///< Adds the eye and the lock.
    bool fixed = false;                 ///< It cannot be renamed, moved or removed.
    std::optional<Cell> cell = {};      ///< A click brings it into view.
    QString tip = {};                   ///< Plain text.
    bool failing = false;               ///< Adds a cross before the detail.

    bool operator==(const PartRow&) const = default;
};

/// What a row's eye or lock does.
void toggleView(Document& document, Part part, bool LayerView::* flag);
/// "cost 2" for the format "cost %1" or, where the current profile has a number of its own, "Vampire: 8".
QString costDetail(const Document& document, std::map<int, double> Profile::* own, int index,
                   const QString& format, double standard);

/// A panel that lists parts of the current level, to choose, rename, reorder and remove.
class PartList : public QWidget {
    Q_OBJECT

public:
    using Rows = std::function<std::vector<PartRow>(const Document&)>;
    enum class Order : std::uint8_t { Fixed, FirstOnTop, LastOnTop };

    /// `adders` are the actions that add to the list.
    PartList(Editor& editor, const QString& name, Rows rows, const std::vector<ActionId>& adders,
             Order order);

    /// Reads the rows again. It does so by itself after each undo step.
    void refresh();
    /// The row of buttons, for more controls.
    QHBoxLayout& footer() const { return *footer_; }
    void addActionButton(ActionId id);
    /// What it shows while it has no rows.
    void setHint(const QString& text);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    class Model;

    const PartRow* currentRow() const;
    void choose(const QModelIndex& index);
    void addButtons(const std::vector<ActionId>& adders, Order order);

    Editor& editor_;
    Rows rows_;
    Model* model_;
    QTreeView* view_;
    QHBoxLayout* footer_;
    QLabel* hint_ = nullptr;
    std::vector<std::function<void()>> enablers_;
    bool refreshing_ = false;
};

} // namespace waypaint
