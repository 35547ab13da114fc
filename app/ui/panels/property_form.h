#pragma once

#include "document/document.h"

#include <QPointer>
#include <QWidget>

class QFormLayout;

namespace waypaint {

/// The rows of the properties panel for one part. Each row is bound to a value in the level: it shows
/// that value as it changes, and each change that the user makes is an undo step.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    /// Finds a value in a level that has the form's part.
    template <class T> using Access = std::function<T&(Level&)>;
    template <class T> using Getter = std::function<T(const Level&)>;
    template <class T> using Setter = std::function<void(Level&, T)>;

    /// Whether an edit makes one undo step with the edit before it.
    enum class Merging : std::uint8_t { WithSameLabel, Never };

    struct Range {
        double low;
        double high;
        double step = 1;
    };

    PropertyForm(Document& document, Part part);

    Part part() const { return part_; }
    const Level& level() const { return document_->level(); }

    void addHeading(const QString& text);
    void addNote(const QString& text);
    /// The part's own name, which must be unique in its list.
    void addName(const Access<std::string>& name);
    void addText(const QString& label, const QString& tip, const Access<std::string>& value);
    void addLine(const QString& label, const QString& tip, const std::function<std::string(Level&)>& value,
                 const Setter<std::string>& set);
    void addNumber(const QString& label, const QString& tip, Range range, const Access<double>& value);
    void addInteger(const QString& label, const QString& tip, Range range, const Access<int>& value);
    void addPoint(const QString& label, const QString& tip, Range range, const Access<navlib::Point>& value);
    void addCell(const QString& label, const QString& tip, const Access<Cell>& value);
    void addColour(const QString& label, const QString& tip, const Access<Colour>& value);
    void addSwitch(const QString& label, const QString& tip, const Getter<bool>& get,
                   const Setter<bool>& set);
    void addSwitch(const QString& label, const QString& tip, const Access<bool>& value);
    /// Puts the last two rows, which must be switches, side by side.
    void pairSwitches();
    void addChoice(const QString& label, const QString& tip, const QStringList& names, const Getter<int>& get,
                   const Setter<int>& set);

    /// For an enum or an index whose values count from 0 in the order of `names`.
    template <class Find>
    void addChoice(const QString& label, const QString& tip, const QStringList& names, const Find& find) {
        addChoice(
            label, tip, names, [=](Level copy) { return static_cast<int>(find(copy)); },
            [=](Level& edited, int index) {
                find(edited) = static_cast<std::remove_reference_t<decltype(find(edited))>>(index);
            });
    }

    /// Any other control. `show` puts the level's value into it, and its signals call `edit`.
    void addRow(const QString& label, QWidget* control, std::function<void(Level&)> show);
    /// A control across both columns.
    void addWideRow(QWidget* control);
    void edit(const QString& label, const Document::Edit& change, Merging merging = Merging::WithSameLabel);

    /// The form is built anew when this text changes: for rows that depend on more than their values.
    void rebuildWhen(const Getter<QString>& shape);
    void rebuildWhenToggled(const Getter<bool>& holds);
    /// Shows the level's values. False if the form must be built anew instead.
    bool refresh();

private:
    /// Whether the level still has the part, and all that the rows were built for.
    bool fitsLevel() const;
    QWidget* numberBox(const QString& label, const QString& tip, Range range, int decimals,
                       const std::function<double(Level&)>& get, const Setter<double>& set);
    void addBoxes(const QString& label, const QList<QWidget*>& boxes);

    QPointer<Document> document_;
    Part part_;
    QFormLayout* rows_;
    std::vector<std::function<void(Level&)>> refreshers_;
    std::vector<std::pair<Getter<QString>, QString>> shapes_;
    bool showing_ = false;
};

/// Finds a member of the form's item in one of the level's lists.
template <class Item, class T, class Owner>
PropertyForm::Access<T> memberOf(const PropertyForm& form, std::vector<Item> Level::* list,
                                 T Owner::* member) {
    return [=, index = form.part().index](Level& level) -> T& { return itemAt(level.*list, index).*member; };
}

} // namespace waypaint
