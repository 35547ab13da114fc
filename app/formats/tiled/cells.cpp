#include "formats/tiled/cells.h"

#include "formats/io/files.h"
#include "formats/io/inflate.h"

#include <QJsonArray>
#include <QObject>
#include <QtEndian>

#include <charconv>

namespace waypaint {
namespace {

[[noreturn]] void failInLayer(const JsonIn& layer, const QString& cause) {
    failIn(layer.file(), QObject::tr("layer '%1': %2").arg(layer["name"].string({}), cause));
}

bool isGap(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

// Each of these gives the number of cells that the data holds.

std::size_t readGidArray(const JsonIn& layer, const QJsonArray& array, std::span<std::uint32_t> gids) {
    for (qsizetype i = 0; i < std::min<qsizetype>(array.size(), std::ssize(gids)); ++i) {
        const qint64 gid = array.at(i).toInteger(-1);
        if (!std::in_range<std::uint32_t>(gid))
            failInLayer(layer, QObject::tr("cell %1 is not a tile's number").arg(i + 1));
        gids[static_cast<std::size_t>(i)] = static_cast<std::uint32_t>(gid);
    }
    return static_cast<std::size_t>(array.size());
}

std::size_t readGidText(const JsonIn& layer, const QByteArray& text, std::span<std::uint32_t> gids) {
    std::size_t count = 0;
    const char* end = text.end();
    for (const char* at = std::find_if_not(text.begin(), end, isGap); at != end; ++count) {
        std::uint32_t gid = 0;
        const auto [next, error] = std::from_chars(at, end, gid);
        at = std::find_if_not(next, end, isGap);
        if (error != std::errc{} || (at != end && *at != ','))
            failInLayer(layer, QObject::tr("cell %1 is not a tile's number").arg(count + 1));
        at = at == end ? end : std::find_if_not(at + 1, end, isGap);
        if (count < gids.size())
            gids[count] = gid;
    }
    return count;
}

std::size_t readGidBytes(const JsonIn& layer, QByteArray text, std::span<std::uint32_t> gids) {
    text.removeIf(isGap);
    const auto bytes =
        QByteArray::fromBase64Encoding(std::move(text), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes)
        failInLayer(layer, QObject::tr("its cells are not valid base64"));
    const std::span<std::byte> out = std::as_writable_bytes(gids);
    const QString compression = layer["compression"].string({});
    Inflated result{.size = static_cast<std::size_t>(bytes.decoded.size())};
    if (compression.isEmpty())
        std::memcpy(out.data(), bytes.decoded.constData(), std::min(result.size, out.size()));
    else if (compression == "zlib" || compression == "gzip")
        result = inflateZlib(*bytes, out);
    else if (compression == "zstd")
        result = inflateZstd(*bytes, out);
    else
        failInLayer(layer, QObject::tr("the compression '%1' is unknown").arg(compression));
    if (result.outcome == Inflated::Outcome::TooLong)
        failInLayer(
            layer,
            QObject::tr("its data inflates to more than the %1 cells of its stated size").arg(gids.size()));
    if (result.outcome == Inflated::Outcome::Damaged || result.size % sizeof(std::uint32_t) != 0)
        failInLayer(layer, QObject::tr("its %1 data is damaged or cut off")
                               .arg((compression.isEmpty() ? "base64" : compression)));
    qFromLittleEndian<quint32>(gids.data(), std::ssize(gids), gids.data());
    return result.size / sizeof(std::uint32_t);
}

} // namespace

void readTiledCells(const JsonIn& layer, const JsonIn& data, std::span<std::uint32_t> gids) {
    const QString encoding = layer["encoding"].string("csv");
    if (encoding != "csv" && encoding != "base64")
        failInLayer(layer, QObject::tr("the encoding '%1' is unknown").arg(encoding));
    std::size_t count = 0;
    if (data.raw().isArray())
        count = readGidArray(layer, data.raw().toArray(), gids);
    else if (encoding == "csv")
        count = readGidText(layer, data.string({}).toLatin1(), gids);
    else
        count = readGidBytes(layer, data.string({}).toLatin1(), gids);
    if (count != gids.size())
        failInLayer(layer,
                    QObject::tr("it holds %1 cells, but its size calls for %2").arg(count).arg(gids.size()));
}

} // namespace waypaint
