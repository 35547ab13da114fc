#include "formats/io/images.h"

#include "formats/io/files.h"

#include <navlib/world_limits.h>

#include <QBuffer>
#include <QImageReader>
#include <QImageWriter>
#include <QObject>

namespace waypaint {

QImage readCellImage(const QString& path) {
    // Room for the largest level at 16 bits a channel. Qt's own limit is a quarter of that.
    constexpr int kImageMegabytes = 512;
    [[maybe_unused]] static const bool raised = (QImageReader::setAllocationLimit(kImageMegabytes), true);
    QByteArray bytes = readFile(path);
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); size.isValid())
        orFailIn(path, navlib::checkSize(size.width(), size.height()));
    const QImage image = reader.read();
    if (image.isNull())
        failIn(path, QObject::tr("cannot be read as an image: %1").arg(reader.errorString()));
    orFailIn(path, navlib::checkSize(image.width(), image.height()));
    return image.convertToFormat(QImage::Format_ARGB32);
}

void writeImage(const QString& path, const QImage& image, const WriteHooks& hooks) {
    QBuffer buffer;
    QImageWriter writer(&buffer, suffixOf(path).toLatin1());
    if (writer.format() == "png")
        writer.setCompression(35); // zlib's level 3. Its default takes most of the time of a large render.
    if (!writer.write(image))
        failIn(path, QObject::tr("cannot be written: %1").arg(writer.errorString()));
    writeFile(path, buffer.data(), hooks);
}

} // namespace waypaint
