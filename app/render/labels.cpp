#include "render/labels.h"

#include <algorithm>

namespace waypaint {
namespace {

QString shortened(const QFontMetricsF& metrics, const QString& text) {
    return metrics.elidedText(text, Qt::ElideMiddle, 260);
}

} // namespace

QSizeF labelSize(const QFont& font, const QString& text) {
    const QFontMetricsF metrics(font);
    return {metrics.horizontalAdvance(shortened(metrics, text)) + 12, metrics.height() + 3};
}

void paintLabel(QPainter& painter, QPointF centre, const QString& text, const QColor& edge) {
    QRectF plate({}, labelSize(painter.font(), text));
    plate.moveCenter(centre);
    painter.setPen(QPen(edge, 1.5));
    painter.setBrush(kPlateColour);
    painter.drawRoundedRect(plate, 4, 4);
    painter.setPen(kPlateTextColour);
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine,
                     shortened(QFontMetricsF(painter.font()), text));
}

void LabelLayout::add(std::span<const Anchor> anchors, const QString& text, const QColor& edge) {
    constexpr double kGap = 4;
    QRectF plate({}, labelSize(font_, text));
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
                labels_.push_back({plate, text, edge});
                return;
            }
        }
    }
}

void LabelLayout::paint(QPainter& painter) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Label& label : labels_)
        paintLabel(painter, label.plate.center(), label.text, label.edge);
    painter.restore();
}

} // namespace waypaint
