#pragma once

class QLocale;
class QObject;

namespace waypaint {

/// Installs `translations/waypaint_<language>.qm` from the user's data folder or from beside the program, and
/// with it Qt's own words in that language. They stay for as long as `owner` does.
void installTranslations(const QLocale& locale, QObject& owner);

} // namespace waypaint
