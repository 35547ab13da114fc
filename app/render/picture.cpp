#include "render/picture.h"

#include "level/user_error.h"
#include "render/level_image.h"
#include "render/level_raster.h"
#include "render/marks.h"
#include "render/object_painter.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace waypaint {
namespace {

constexpr QSize kLegendStrip{460, 68};

/// Holds just the level.
Viewport viewOfLevel(const Picture& picture) {
    constexpr int kMostPixels = 16384;
    const navlib::Grid& grid = picture.level.grid;
    const QSizeF size = Projection::of(grid).boundsOf(grid.bounds()).size() * picture.cellPixels;
    if (picture.cellPixels < 1 || std::max(size.width(), size.height()) > kMostPixels)
        throw UserError(
            QObject::tr("A picture can have 1 to %1 pixels a side.").arg(kMostPixels).toStdString());
    return Viewport::centred(grid, size, picture.cellPixels);
}

QSize picturePixels(const Picture& picture) {
    const QSize level = viewOfLevel(picture).screen().toAlignedRect().size();
    if (picture.overlay == nullptr)
        return level;
    return {std::max(level.width(), kLegendStrip.width()), level.height() + kLegendStrip.height()};
}

void paintPicture(QPaintDevice& device, const Picture& picture) {
    const Level& level = picture.level;
    const Viewport view = viewOfLevel(picture);
    const QRect whole({}, picturePixels(picture));
    QPainter painter(&device);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    painter.fillRect(whole, QColor(0x25, 0x29, 0x32));
    painter.fillRect(view.screen(), toQColor(kPaperColour));
    // As in the editor, a level whose image is gone is drawn without it.
    if (level.reference && level.reference->view.visible)
        paintReference(painter, view, level, QImage(QString::fromStdString(level.reference->path)));
    LevelRaster(level).paint(painter, view, false);
    if (picture.overlay != nullptr)
        picture.overlay->paint(painter, view);
    paintObjects(painter, view, level);
    LabelLayout labels(font, view.screen());
    paintRoutes(painter, labels, view, level, picture.routes);
    if (picture.overlay != nullptr) {
        picture.overlay->paintMarks(painter, labels, view);
        // A legend takes at most half of the area that it is given.
        paintLegend(painter, whole.adjusted(0, -kLegendStrip.height(), 0, 0), picture.overlay->legend());
    }
    labels.paint(painter);
}

} // namespace

QImage Picture::toImage() const {
    QImage image(picturePixels(*this), QImage::Format_RGB32);
    paintPicture(image, *this);
    return image;
}

QByteArray Picture::toSvg() const {
    QBuffer bytes;
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setResolution(96);
    svg.setSize(picturePixels(*this));
    svg.setViewBox(QRect({}, svg.size()));
    svg.setTitle("Waypaint");
    svg.setDescription("A level and its routes");
    paintPicture(svg, *this);
    // Qt passes on those characters of a name that XML cannot hold.
    static const QRegularExpression forbidden(R"([\x00-\x09\x0B-\x1F\x{FFFE}\x{FFFF}])");
    return QString::fromUtf8(bytes.buffer()).remove(forbidden).toUtf8();
}

} // namespace waypaint
