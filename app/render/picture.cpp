#include "render/picture.h"

#include "level/floors.h"
#include "level/user_error.h"
#include "render/cell_colours.h"
#include "render/level_image.h"
#include "render/level_raster.h"
#include "render/marks.h"
#include "render/object_painter.h"
#include "render/square_projection.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace waypaint {
namespace {

constexpr QSize kLegendStrip{460, 68};

constexpr int kFloorGap = 12;
constexpr int kCaptionHeight = 24;

/// Where the floors lie in the picture.
class FloorLayout {
public:
    explicit FloorLayout(const Picture& picture)
        : first_(picture.floor.value_or(0)),
          count_(picture.floor ? 1 : picture.level.grid.floors),
          columns_(static_cast<int>(std::ceil(std::sqrt(count_)))) {
        constexpr int kMostPixels = 16384;
        const Projection& projection = Projection::of(picture.level.grid, picture.topDown);
        const Rect cells = picture.level.grid.bounds();
        const QSizeF size = projection.boundsOf(cells).size() * picture.cellPixels;
        if (picture.cellPixels < 1 || std::max(size.width(), size.height()) * columns_ > kMostPixels)
            throw UserError(
                QObject::tr("A picture can have 1 to %1 pixels a side.").arg(kMostPixels).toStdString());
        view_ = Viewport::centred(projection, cells, size, picture.cellPixels);
    }

    int count() const { return count_; }
    /// Holds just that floor.
    Viewport viewOf(int index) const { return view_.onFloor(first_ + index); }
    QRect placeOf(int index) const {
        const QRect one = view_.screen().toAlignedRect();
        const int caption = count_ > 1 ? kCaptionHeight : 0;
        return one.translated(index % columns_ * (one.width() + kFloorGap),
                              index / columns_ * (one.height() + caption) + caption);
    }
    QSize size() const { return {placeOf(columns_ - 1).right() + 1, placeOf(count_ - 1).bottom() + 1}; }

private:
    int first_;
    int count_;
    int columns_;
    Viewport view_ = {};
};

QSize picturePixels(const Picture& picture) {
    const QSize level = FloorLayout(picture).size();
    if (picture.overlay == nullptr)
        return level;
    return {std::max(level.width(), kLegendStrip.width()), level.height() + kLegendStrip.height()};
}

void paintFloor(QPainter& painter, const Viewport& view, const Picture& picture, const QImage& reference) {
    const Level& level = picture.level;
    paintReference(painter, view, level, reference);
    LevelRaster(level, view.floor).paint(painter, view, view.projection != &kSquareProjection);
    if (picture.overlay != nullptr)
        picture.overlay->paint(painter, view);
    paintObjects(painter, view, level);
    LabelLayout labels(painter.font(), view.screen());
    paintRoutes(painter, labels, view, level, picture.routes);
    if (picture.overlay != nullptr)
        picture.overlay->paintMarks(painter, labels, view);
    labels.paint(painter);
}

void paintPicture(QPaintDevice& device, const Picture& picture) {
    const Level& level = picture.level;
    const FloorLayout floors(picture);
    const QRect whole({}, picturePixels(picture));
    QPainter painter(&device);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    painter.fillRect(whole, QColor(0x25, 0x29, 0x32));
    // As in the editor, a level whose image is gone is drawn without it.
    const bool traces = isTracing(level);
    const QImage reference = traces ? QImage(QString::fromStdString(level.reference->path)) : QImage();
    for (int index = 0; index < floors.count(); ++index) {
        painter.save();
        painter.translate(floors.placeOf(index).topLeft());
        if (floors.count() > 1) {
            painter.setPen(kPlateTextColour);
            painter.drawText(QPoint(4, -7), floorTitle(level, index));
        }
        paintFloor(painter, floors.viewOf(index), picture, reference);
        painter.restore();
    }
    // A legend takes at most half of the area that it is given.
    if (picture.overlay != nullptr)
        paintLegend(painter, whole.adjusted(0, -kLegendStrip.height(), 0, 0), picture.overlay->legend());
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
