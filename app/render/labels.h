#pragma once

#include <QPainter>

#include <span>
#include <vector>

namespace waypaint {

/// Light text on a dark plate, which is readable on any ground.
inline constexpr QColor kPlateColour{0x16, 0x19, 0x22, 215};
inline constexpr QColor kPlateTextColour{0xF2, 0xF3, 0xF7};

/// The labels of one picture, which keep clear of one another.
class LabelLayout {
public:
    struct Label {
        QRectF plate;
        QString text;
        QColor edge;
        QColor fill;
    };
    /// A label goes above this or below it or, if it is `sideways`, to its right or left.
    struct Anchor {
        QRectF area;
        bool sideways = false;
        bool prefersAfter = false; ///< Below or to the right.
    };

    LabelLayout(const QFont& font, const QRectF& screen) : font_(font), screen_(screen) {}

    /// Something that no later label may cover.
    void keepClear(const QRectF& area) { taken_.push_back(area); }
    /// Puts the label by the first anchor that has room for it. If none has, it is left out.
    void add(std::span<const Anchor> anchors, const QString& text, const QColor& edge = Qt::transparent,
             const QColor& fill = kPlateColour);

    /// On any side of a mark: below it if there is room, or else above it, or else beside it.
    void addAround(const QRectF& mark, const QString& text, const QColor& edge = Qt::transparent);

    const std::vector<Label>& labels() const { return labels_; }
    void paint(QPainter& painter) const;

private:
    QFont font_;
    QRectF screen_;
    std::vector<QRectF> taken_;
    std::vector<Label> labels_;
};

} // namespace waypaint
