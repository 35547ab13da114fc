#include "level/floors.h"
#include "level/user_error.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

class TranslationTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    /// Puts every message in brackets, for as long as it lives.
    struct PseudoTranslator : QTranslator {
        PseudoTranslator() { QCoreApplication::installTranslator(this); }
        bool isEmpty() const override { return false; }
        QString translate(const char* context, const char* text, const char* /*disambiguation*/,
                          int /*count*/) const override {
            const bool isQts = context[0] == 'Q' && QByteArray(context) != "QObject";
            return isQts ? QString() : QString("[%1]").arg(text);
        }
    };

    static QStringList textsIn(const QWidget& window) {
        QStringList texts;
        for (const QAction* action : window.findChildren<QAction*>())
            texts << action->statusTip() << (action->objectName().isEmpty() ? QString() : action->text());
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            texts << widget->toolTip();
            if (widget->inherits("QLabel") || widget->inherits("QCheckBox"))
                texts << widget->property("text").toString();
        }
        return texts;
    }

private slots:
    void nothingInTheWindowStaysEnglish() {
        const PseudoTranslator translator;
        EditorFixture ui;
        ui.document().edit("Fill", [](Level& level) {
            level.profiles[0].name = "1";
            level.addLayer("2", 1).sun = Sun{};
            level.markers = {{"3", "", {1, 1}}};
            level.links = {{"4", {1, 1}, {5, 5}}};
            level.doors = {{"5", {{7, 7}}}};
            level.routes = {{.name = "6", .from = Cell{0, 0}, .to = Cell{9, 9}}};
        });
        using enum Part::Kind;
        for (const Part::Kind kind : {Walls, Terrain, Layer, Profile, Marker, Link, Door, Route}) {
            ui.document().setFocus({kind});
            QTest::qWait(5);
            for (const QString& text : textsIn(ui.editor))
                QVERIFY2(text.contains('[') || !text.contains(QRegularExpression("[a-z]{3}")),
                         qPrintable(text));
        }
        QCOMPARE(floorTitle(ui.level(), 0), "[Floor 0]");
    }

    void navlibsLimitsAreTranslated() {
        const PseudoTranslator translator;
        for (const navlib::Result<>& refusal :
             {navlib::checkSize(0, -1), navlib::checkSize(9000, 9), navlib::checkSize(8192, 8192, 16),
              navlib::checkSize(9, 9, 1000), navlib::checkSize({.width = 9, .height = 9, .floors = 1000}),
              navlib::checkSize({.width = 8192, .height = 8192, .floors = 2})})
            QCOMPARE(QString::fromStdString(translatedMessage(refusal.error())),
                     '[' + QString::fromStdString(refusal.error().message) + ']');
    }
};

WAYPAINT_TEST(TranslationTest)
#include "translation_test.moc"
