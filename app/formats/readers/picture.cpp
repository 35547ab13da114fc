#include "formats/io/images.h"
#include "formats/names.h"
#include "formats/readers/readers.h"

#include <QSet>

namespace waypaint {
namespace {

/// A layer of `numberOf(pixel)`, which is not 0. Pixels that are mostly transparent are empty.
template <class NumberOf> SourceLayer layerOfPixels(const QImage& image, const NumberOf& numberOf) {
    SourceLayer layer{.grid = {image.width(), image.height()}};
    layer.cells.reserve(layer.grid.cellCount());
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int x = 0; x < image.width(); ++x)
            layer.cells.push_back(qAlpha(row[x]) < 128 ? 0 : numberOf(row[x]));
    }
    return layer;
}

bool hasFewColours(const SourceLayer& layer) {
    QSet<std::uint32_t> seen{0};
    std::uint32_t last = 0;
    for (const std::uint32_t colour : layer.cells) {
        if (std::exchange(last, colour) != colour)
            seen.insert(colour);
        if (seen.size() > navlib::kMaxTerrains + 1)
            return false;
    }
    return true;
}

} // namespace

SourceMap readPicture(const QString& path, const Mapping& /*mapping*/) {
    const QImage image = readCellImage(path);
    SourceMap map{.path = path, .grid = {image.width(), image.height()}, .layersAreViews = true};

    SourceLayer brightness =
        layerOfPixels(image, [](QRgb pixel) { return static_cast<std::uint32_t>(qGray(pixel) + 1); });
    brightness.kind = SourceLayer::Kind::Brightness;
    brightness.traits.name = "Brightness";

    indexCells(brightness, [](std::uint32_t code) { return SourceValue{.number = code - 1.0}; });
    map.layers.push_back(std::move(brightness));

    SourceLayer colours = layerOfPixels(image, [](QRgb pixel) { return pixel | ~RGB_MASK; });
    if (!hasFewColours(colours))
        return map;
    colours.traits.name = "Colours";
    bool blackAndWhite = true;
    bool hasBlack = false;
    indexCells(colours, [&](QRgb pixel) {
        const Colour colour = pixel & RGB_MASK;
        blackAndWhite = blackAndWhite && (colour == 0 || colour == RGB_MASK);
        hasBlack = hasBlack || colour == 0;
        return valueWith({.ids = {QString::fromStdString(colourName(colour))}, .colour = colour});
    });
    // White on a clear background may as well be the walls as the floor.
    if (blackAndWhite && (hasBlack || std::ranges::count(colours.cells, 0U) == 0))
        map.plainRules = {{"Brightness:below=128", Role::Wall}};
    map.layers.push_back(std::move(colours));
    return map;
}

} // namespace waypaint
