#include "analysis/wording.h"
#include "render/cell_colours.h"
#include "ui/inspect/cost_charts.h"
#include "ui/inspect/inspection.h"
#include "ui/look/controls.h"

#include <QtWidgets>

namespace waypaint {
namespace {

constexpr double kCostBarHeight = 18;

} // namespace

CostBar::CostBar() {
    described(this, tr("Cost by source"),
              tr("Point at a source to see where the route pays it. Savings are hatched."));
    setMouseTracking(true);
    setMinimumSize(200, 70);
}

void CostBar::setProfiles(const CostProfile* profile, const CostProfile* other) {
    std::vector<const CostProfile*> ways{profile, other};
    ways.resize(profile == nullptr ? 0 : (other == nullptr ? 1 : 2));
    if (std::exchange(ways_, ways) != ways)
        hovered_ = -1;
    QStringList words;
    for (const Piece& piece : pieces()) {
        const CostShare& share = itemAt(ways_.front()->shares, piece.share);
        words << share.name + ' ' + amountText(share.cost);
    }
    setAccessibleDescription(words.join(", "));
    update();
}

std::vector<CostBar::Piece> CostBar::pieces() const {
    const auto sizeIn = [this](std::size_t way, int share) {
        return way < ways_.size() ? std::abs(itemAt(ways_[way]->shares, share).cost) : 0;
    };
    std::vector<Piece> found;
    std::array<double, 2> wholes{};
    for (int share = 0; !ways_.empty() && share < countOf(ways_.front()->shares); ++share) {
        wholes = {wholes[0] + sizeIn(0, share), wholes[1] + sizeIn(1, share)};
        if (sizeIn(0, share) + sizeIn(1, share) >= 0.005)
            found.push_back({share, {}});
    }
    std::ranges::sort(found, {},
                      [&](const Piece& piece) { return std::pair(-sizeIn(0, piece.share), piece.share); });
    const double line = fontMetrics().height() + 3;
    const double scale = width() / std::ranges::max(wholes);
    double top = countOf(ways_) * (kCostBarHeight + 3) + 3 + (ways_.size() > 1 ? line : 0);
    std::array<double, 2> lefts{};
    for (Piece& piece : found) {
        piece.row = {0, std::exchange(top, top + line), 1.0 * width(), line};
        for (std::size_t way = 0; way < ways_.size(); ++way) {
            piece.segments[way] = {lefts[way], static_cast<double>(way) * (kCostBarHeight + 3),
                                   scale * sizeIn(way, piece.share), kCostBarHeight};
            lefts[way] = piece.segments[way].right();
        }
    }
    return found;
}

void CostBar::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kColumn = 58;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto writeIn = [&](int way, const QRectF& row, const QString& text) {
        painter.drawText(row.adjusted(0, 0, -kColumn * (countOf(ways_) - 1 - way), 0),
                         Qt::AlignVCenter | Qt::AlignRight, text);
    };
    const std::vector<Piece> all = pieces();
    if (ways_.size() > 1 && !all.empty()) {
        const QRectF head = all.front().row.translated(0, -all.front().row.height());
        painter.setPen(palette().placeholderText().color());
        writeIn(0, head, tr("Route"));
        writeIn(1, head, tr("Other"));
    }
    for (const Piece& piece : all) {
        painter.setOpacity(isEnabled() && (hovered_ < 0 || hovered_ == piece.share) ? 1 : kStaleOpacity);
        const auto fill = [&](const QRectF& area, const CostShare& share) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(toQColor(share.colour));
            painter.drawRoundedRect(area.adjusted(0, 0, area.width() > 3 ? -1 : 0, 0), 2, 2);
            if (share.cost < 0)
                painter.fillRect(area, QBrush(palette().window().color(), Qt::BDiagPattern));
            painter.setPen(palette().text().color());
        };
        for (int way = 0; way < countOf(ways_); ++way) {
            const CostShare& share = itemAt(itemAt(ways_, way)->shares, piece.share);
            fill(itemAt(piece.segments, way), share);
            writeIn(way, piece.row, amountText(share.cost));
        }
        const CostShare& share = itemAt(ways_.front()->shares, piece.share);
        fill({0, piece.row.center().y() - 5, 11, 10}, share);
        painter.drawText(piece.row.adjusted(16, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(sentence(share.name), Qt::ElideRight,
                                                  width() - 20 - kColumn * countOf(ways_)));
    }
}

void CostBar::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<Piece> all = pieces();
    const auto found = std::ranges::find_if(all, [at = event->position()](const Piece& piece) {
        return piece.segments[0].contains(at) || piece.segments[1].contains(at) || piece.row.contains(at);
    });
    hover(found != all.end() ? found->share : -1);
}

void CostBar::leaveEvent(QEvent* /*event*/) { hover(-1); }

void CostBar::hover(int share) {
    if (std::exchange(hovered_, share) == share)
        return;
    update();
    emit hoverChanged();
}

} // namespace waypaint
