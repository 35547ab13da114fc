#include "formats/number_text.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace waypaint {

double numberOrNan(QStringView text) {
    bool valid = false;
    const double number = text.toDouble(&valid);
    return valid ? number : NAN;
}

QString numberText(double number) {
    const bool plain = std::abs(number) < 1e15 && std::abs(number) > 1e-6;
    return QString::number(number, plain ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString counted(std::size_t count, const char* noun) {
    // A translation of the noun has its own forms for each count.
    const QString word = QCoreApplication::translate("counted", noun, nullptr, static_cast<int>(count));
    return QString::number(count) + ' ' + word + (count == 1 || word != noun ? "" : "s");
}

} // namespace waypaint
