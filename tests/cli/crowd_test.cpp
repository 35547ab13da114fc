#include "cli/shell.h"
#include "support/test.h"

using namespace testing;

class CrowdCommandTest : public QObject {
    Q_OBJECT

    CommandResult crowd(const QByteArray& agents, const QString& options) const {
        shell_.write("agents.json", agents);
        return shell_.run("crowd a.waylevel --agents agents.json " + options);
    }

    Shell shell_;

private slots:
    void initTestCase() {
        shell_.write("a.map", "type octile\nheight 2\nwidth 5\nmap\n.....\n@@.@@\n");
        QCOMPARE(shell_.run("import a.map -o a.waylevel --moves 4").status, 0);
    }

    void printsALineForEachTick() {
        const QStringList lines =
            crowd(R"([{"start": [0, 0], "goals": [[2, 0], [1, 0]]}])", "--ticks 4 --threads 1 --json")
                .out.split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 4);
        constexpr std::array kColumns{1, 2, 1, 1};
        constexpr std::array kReached{0, 1, 2, 2};
        for (int tick = 0; tick < 4; ++tick) {
            const QJsonObject json = QJsonDocument::fromJson(lines[tick].toUtf8()).object();
            QCOMPARE(json["cells"].toArray().at(0).toArray(), (QJsonArray{kColumns[tick], 0}));
            QCOMPARE(json["reached"].toInt(), kReached[tick]);
            QCOMPARE(json["optimal"], true);
            QVERIFY(json["micros"].toDouble() > 0);
        }
    }

    void sumsUp() {
        QCOMPARE(
            crowd(
                R"([{"start": [0, 0], "goals": [[4, 0]], "speed": 0.5}, {"start": [4, 0], "goals": [[0, 0]]}])",
                "--ticks 80")
                .out,
            "Goals reached in 80 ticks: 2. Agents moving: 0, waiting: 0, arrived: 2, stuck: 0.\n");
    }

    void namesWhatIsWrongWithAnAgent() {
        const std::initializer_list<std::pair<const char*, const char*>> cases{
            {R"([{"start": [0, 1]}])", "does not fit at 0,1"},
            {R"([{"start": [0, 0]}, {"start": [0, 0]}])", "another agent is in the way"},
            {R"([{"start": [0, 0], "goals": [[9, 0]]}])", "goals[0]"},
            {R"([{"start": [0, 0], "goals": ["exit"]}])", "no marker has the tag 'exit'"},
            {R"([{"start": [0, 0], "speed": 2}])", "speed must be"},
            {R"([{"start": [0, 0], "profile": "Ogre"}])", "no profile named 'Ogre'"},
            {R"([{"start": [0, 0], "goal": [1, 0]}])", "goal"}};
        for (const auto& [agents, cause] : cases) {
            const CommandResult result = crowd(agents, "--ticks 1 --json");
            QCOMPARE(result.status, 2);
            QVERIFY2(result.err.contains(cause) && result.out.isEmpty(), qPrintable(result.err));
        }
    }
};

WAYPAINT_TEST(CrowdCommandTest)
#include "crowd_test.moc"
