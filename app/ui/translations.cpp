#include "ui/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace waypaint {

void installTranslations(const QLocale& locale, QObject& owner) {
    const auto install = [&](const QString& name, const QString& folder) {
        auto* translator = new QTranslator(&owner);
        return translator->load(locale, name, "_", folder) && QCoreApplication::installTranslator(translator);
    };
    const auto installOwn = [&](const QString& folder) {
        return install("waypaint", folder + "/translations");
    };
    if (installOwn(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) ||
        installOwn(QCoreApplication::applicationDirPath()))
        install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

} // namespace waypaint
