#pragma once

#include <QString>

namespace waypaint {

/// "12", "0.25": the shortest text that reads back as the number.
QString numberText(double number);
/// NaN for a text that is no number.
double numberOrNan(QStringView text);
/// "1 cell", "2 cells"
QString counted(std::size_t count, const char* noun);

} // namespace waypaint
