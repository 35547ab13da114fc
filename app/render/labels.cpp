#include "render/labels.h"

#include <algorithm>
#include <array>

namespace waypaint {

void LabelLayout::add(std::span<const Anchor> anchors, const QString& text, const QColor& edge,
                      const QColor& fill) {
    constexpr double kGap = 4;
    const QFontMetricsF metrics(font_);
    const QString shown = metrics.elidedText(text, Qt::ElideMiddle, 400);
    QRectF plate(0, 0, metrics.horizontalAdvance(shown) + 12, metrics.height() + 3);
    for (const Anchor& anchor : anchors) {
        if (!screen_.intersects(anchor.area))
            continue;
        const QSizeF apart = (anchor.area.size() + plate.size()) / 2 + QSizeF(kGap, kGap);
        const QPointF after = anchor.sideways ? QPointF(apart.width(), 0) : QPointF(0, apart.height());
        for (const bool isAfter : {anchor.prefersAfter, !anchor.prefersAfter}) {
            plate.moveCenter(anchor.area.center() + (isAfter ? after : -after));
            plate.moveLeft(std::max(std::min(plate.left(), screen_.right() - plate.width()), screen_.left()));
            plate.moveTop(std::max(std::min(plate.top(), screen_.bottom() - plate.height()), screen_.top()));
            if (std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(plate); })) {
                taken_.push_back(plate.adjusted(-2, -2, 2, 2));
                labels_.push_back({plate, shown, edge, fill});
                return;
            }
        }
    }
}

void LabelLayout::addAround(const QRectF& mark, const QString& text, const QColor& edge) {
    add(std::array{Anchor{mark, false, true}, Anchor{mark, true, true}}, text, edge);
}

void LabelLayout::paint(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Label& label : labels_) {
        painter.setBrush(label.fill);
        painter.setPen(QPen(label.edge, 1.5));
        painter.drawRoundedRect(label.plate, 4, 4);
        painter.setPen(kPlateTextColour);
        painter.drawText(label.plate, Qt::AlignCenter | Qt::TextSingleLine, label.text);
    }
    painter.restore();
}

} // namespace waypaint
