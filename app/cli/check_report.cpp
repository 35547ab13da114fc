#include "cli/check_report.h"

#include "cli/command.h"
#include "formats/io/json_out.h"
#include "formats/names.h"

#include <QXmlStreamWriter>

namespace waypaint::cli {
namespace {

constexpr EnumNames<Finding::Outcome, 4> kOutcomeNames{{"failed", "warning", "passed", "accepted"}};

void writeSuite(QXmlStreamWriter& xml, const CheckReport& report) {
    const QString file = printable(QString::fromStdString(report.file));
    const auto startCase = [&](const QString& name) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", file);
        xml.writeAttribute("name", printable(name));
    };
    const auto writeFault = [&](const char* element, const QString& message) {
        xml.writeStartElement(element);
        xml.writeAttribute("message", printable(message));
        xml.writeCharacters(printable(message));
        xml.writeEndElement();
    };
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", file);
    xml.writeAttribute("tests", QString::number(report.findings.size() + 1));
    xml.writeAttribute("failures", QString::number(report.count(Finding::Outcome::Failed)));
    xml.writeAttribute("errors", report.error.empty() ? "0" : "1");
    startCase("the level loads and bakes");
    if (!report.error.empty())
        writeFault("error", QString::fromStdString(report.error));
    xml.writeEndElement();
    for (const Finding& finding : report.findings) {
        startCase(finding.subject + ' ' + finding.check);
        if (finding.outcome == Finding::Outcome::Failed)
            writeFault("failure", finding.text());
        if (finding.outcome == Finding::Outcome::Accepted)
            writeFault("skipped", "accepted: " + finding.text());
        if (finding.outcome == Finding::Outcome::Warning)
            xml.writeTextElement("system-out", "warning: " + printable(finding.text()));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

QString reportText(const CheckReport& report, bool listPasses) {
    using enum Finding::Outcome;
    const QString file = QString::fromStdString(report.file);
    QString text;
    for (const Finding& finding : report.findings) {
        if (listPasses || finding.outcome == Failed || finding.outcome == Warning)
            text +=
                file + ": " + kOutcomeNames[finding.outcome].data() + ": " + printable(finding.text()) + '\n';
    }
    const auto warnings = report.count(Warning);
    const auto accepted = report.count(Accepted);
    return text + file +
           QString(": %1 passed, %2 failed, %3 warning%4%5\n")
               .arg(report.count(Passed))
               .arg(report.count(Failed))
               .arg(warnings)
               .arg(warnings == 1 ? "" : "s")
               .arg(accepted > 0 ? QString(", %1 accepted").arg(accepted) : QString());
}

QByteArray reportJson(const CheckReport& report) {
    using enum Finding::Outcome;
    const auto entry = [](const Finding& finding) {
        return JsonOut::object({{"outcome", kOutcomeNames[finding.outcome]},
                                {"subject", finding.subject.toStdString()},
                                {"check", finding.check.toStdString()},
                                {"message", finding.text().toStdString()},
                                {"cell", finding.cell ? JsonOut(*finding.cell) : JsonOut()}});
    };
    JsonOut json = JsonOut::object({{"file", report.file},
                                    {"ok", report.error.empty() && report.count(Failed) == 0},
                                    {"passed", report.count(Passed)},
                                    {"failed", report.count(Failed)},
                                    {"warnings", report.count(Warning)},
                                    {"accepted", report.count(Accepted)},
                                    {"checks", JsonOut::arrayOf(report.findings, entry)}});
    if (!report.error.empty())
        json.add("error", report.error);
    return json.toText();
}

QByteArray junitXml(std::span<const CheckReport> reports) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", "waypaint-cli check");
    for (const CheckReport& report : reports)
        writeSuite(xml, report);
    xml.writeEndDocument();
    return bytes;
}

} // namespace waypaint::cli
