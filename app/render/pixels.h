#pragma once

#include <QImage>

namespace waypaint {

/// Lays one premultiplied colour over another, two channels at a time.
inline QRgb over(QRgb top, QRgb bottom) {
    const QRgb rest = 256 - (top >> 24);
    return top + ((bottom & 0xFF00FFU) * rest >> 8 & 0xFF00FFU) +
           ((bottom >> 8 & 0xFF00FFU) * rest & 0xFF00FF00U);
}

inline QRgb premultiplied(const QColor& colour) { return qPremultiply(colour.rgba()); }

/// A row of an image with 32 bits a pixel.
inline QRgb* pixelRow(QImage& image, int y) { return reinterpret_cast<QRgb*>(image.scanLine(y)); }
inline const QRgb* pixelRow(const QImage& image, int y) {
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

} // namespace waypaint
