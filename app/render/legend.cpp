#include "render/legend.h"

#include "render/cell_colours.h"
#include "render/labels.h"
#include "render/pixels.h"

#include <navlib/cost_table.h>

#include <QLocale>
#include <QObject>
#include <QPainter>

namespace waypaint {

std::vector<LegendEntry> layerLegend(const Level& level, const Profile& profile) {
    const navlib::CostTable costs(level.terrains, level.layers, profile);
    const QRgb ground = toQColor(level.terrains.front().colour).rgb();
    std::vector<LegendEntry> entries;
    for (std::size_t index = 0; index < level.layers.size(); ++index) {
        const CostLayer& layer = level.layers[index];
        if (!layer.view.visible)
            continue;
        const auto shown = [&](std::uint8_t value) {
            return QColor::fromRgb(over(premultiplied(layerTint(layer, value)), ground));
        };
        const double weight = costs.layerWeights[index];
        entries.push_back(
            {QString::fromStdString(layer.name),
             {shown(0), shown(128), shown(255)},
             weight == 0 ? "" : "0",
             weight == 0 ? QObject::tr("no cost") : (weight > 0 ? "+" : "") + QLocale().toString(weight)});
    }
    return entries;
}

void paintLegend(QPainter& painter, const QRectF& area, std::span<const LegendEntry> entries,
                 std::optional<QPointF> pointer) {
    constexpr double kPad = 8;
    constexpr double kBar = 56;
    const QFontMetricsF metrics(painter.font());
    const double line = metrics.height() + 4;
    entries = entries.first(
        std::min(entries.size(), static_cast<std::size_t>(std::max(area.height() / 2 / line, 0.0))));
    if (entries.empty())
        return;
    const auto widest = [&](QString LegendEntry::* text) {
        double width = 0;
        for (const LegendEntry& entry : entries)
            width = std::max(width, metrics.horizontalAdvance(entry.*text));
        return std::ceil(std::min(width, 220.0)) + kPad;
    };
    const double label = widest(&LegendEntry::label);
    const double low = widest(&LegendEntry::low);
    const double high = widest(&LegendEntry::high);
    QRectF plate(0, 0, label + low + kBar + high + 2 * kPad,
                 line * static_cast<double>(entries.size()) + kPad);
    plate.moveBottomLeft(area.bottomLeft() + QPointF(10, -10));
    painter.save();
    if (pointer && plate.adjusted(-kPad, -kPad, kPad, kPad).contains(*pointer))
        painter.setOpacity(0.15);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(kPlateColour);
    painter.drawRoundedRect(plate, 6, 6);
    painter.setPen(kPlateTextColour);
    QPointF corner = plate.topLeft() + QPointF(kPad, kPad / 2);
    for (const LegendEntry& entry : entries) {
        const auto text = [&](double left, double width, Qt::Alignment side, const QString& words) {
            painter.drawText(QRectF(corner.x() + left, corner.y(), width, line),
                             static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                             metrics.elidedText(words, Qt::ElideRight, width));
        };
        text(0, label, Qt::AlignLeft, entry.label);
        text(label, low - 5, Qt::AlignRight, entry.low);
        text(label + low + kBar + 5, high, Qt::AlignLeft, entry.high);
        const QRectF bar(corner.x() + label + low, corner.y() + 5, kBar, line - 10);
        QLinearGradient scale(bar.topLeft(), bar.topRight());
        const auto steps = static_cast<double>(std::max<qsizetype>(entry.colours.size() - 1, 1));
        for (int stop = 0; stop < entry.colours.size(); ++stop)
            scale.setColorAt(stop / steps, entry.colours[stop]);
        painter.fillRect(bar, scale);
        corner.ry() += line;
    }
    painter.restore();
}

} // namespace waypaint
