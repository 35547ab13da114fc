#include "level/user_error.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <array>

namespace waypaint {

std::string translatedMessage(const navlib::Error& error) {
    // navlib has no Qt, so its sentences are recognised here. Each placeholder stands for a number, in order.
    static constexpr std::array kLimits{
        QT_TRANSLATE_NOOP("navlib", "a %1 x %2 grid has no cells"),
        QT_TRANSLATE_NOOP("navlib", "a %1 x %2 grid is larger than the limit of %3 x %4"),
        QT_TRANSLATE_NOOP("navlib", "a %1 x %2 grid has a limit of %3 cost layers, not %4"),
        QT_TRANSLATE_NOOP("navlib", "this %1 x %2 grid has a limit of %3 floors, not %4"),
        QT_TRANSLATE_NOOP("navlib", "%1 cost layers are more than the limit of %2"),
        QT_TRANSLATE_NOOP("navlib", "%1 floors are more than the limit of %2")};
    for (const char* sentence : kLimits) {
        const QString pattern = QString(sentence).replace(QRegularExpression("%\\d"), "(-?\\d+)");
        const QRegularExpressionMatch match = QRegularExpression(QRegularExpression::anchoredPattern(pattern))
                                                  .match(QString::fromStdString(error.message));
        if (!match.hasMatch())
            continue;
        QString text = QCoreApplication::translate("navlib", sentence);
        for (int number = 1; number <= match.lastCapturedIndex(); ++number)
            text = text.arg(match.captured(number));
        return text.toStdString();
    }
    return error.message;
}

} // namespace waypaint
