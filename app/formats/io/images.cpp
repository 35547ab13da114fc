#include "formats/io/images.h"

#include "formats/io/files.h"

#include <navlib/world_limits.h>

#include <QBuffer>
#include <QImageReader>
#include <QImageWriter>
#include <QObject>
#include <QtEndian>

namespace waypaint {
namespace {

/// Qt's readers of these formats make up the pixels that are missing, and say nothing.
bool isCutOff(const QByteArray& format, const QByteArray& bytes) {
    if (format == "bmp")
        return bytes.size() < 6 || bytes.size() < qFromLittleEndian<quint32>(bytes.constData() + 2);
    if (format == "jpeg") // The last scan has no end.
        return bytes.lastIndexOf("\xFF\xD9") < bytes.lastIndexOf("\xFF\xDA");
    constexpr qsizetype kPadding = 16;
    return format == "gif" && !bytes.right(kPadding).contains(QByteArrayView("\0;", 2));
}

} // namespace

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
    if (isCutOff(reader.format(), bytes))
        failIn(path, QObject::tr("cannot be read as an image: it is cut off"));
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
