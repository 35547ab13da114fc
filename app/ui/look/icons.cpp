#include "ui/look/icons.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace waypaint {
namespace {

/// Draws an SVG whose "currentColor" is the palette's text colour.
class SvgIconEngine : public QIconEngine {
public:
    explicit SvgIconEngine(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new SvgIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QString colour = QApplication::palette().color(group, QPalette::Text).name();
        const QString key =
            QString("icon %1 %2 %3 %4").arg(qHash(svg_)).arg(size.width()).arg(size.height()).arg(colour);
        QPixmap picture;
        if (QPixmapCache::find(key, &picture))
            return picture;
        picture = QPixmap(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        QSvgRenderer renderer(QByteArray(svg_).replace("currentColor", colour.toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(&painter);
        painter.end();
        QPixmapCache::insert(key, picture);
        return picture;
    }

private:
    QByteArray svg_;
};

QByteArray iconSource(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

QIcon themedIcon(const QString& name) { return QIcon(new SvgIconEngine(iconSource(name))); }

QIcon swatchIcon(Colour colour) {
    return QIcon(new SvgIconEngine(
        iconSource("swatch").replace("#ffffff", QColor::fromRgb(colour).name().toLatin1())));
}

} // namespace waypaint
