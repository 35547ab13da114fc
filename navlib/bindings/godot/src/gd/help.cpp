#include "gd/class.h"

namespace gd {
namespace {

std::string escaped(const std::string& text) { return Variant::string(text).call<std::string>("xml_escape"); }

/// `partsOf(item)` gives an element's attributes and its content.
template <class Item, class PartsOf>
void addList(std::string& xml, const std::string& tag, const std::vector<Item>& items,
             const PartsOf& partsOf) {
    xml.append("<").append(tag).append("s>");
    for (const Item& item : items) {
        const auto [name, rest] = partsOf(item);
        xml.append("<").append(tag).append(" name=\"").append(name).append("\"").append(rest);
        xml.append("</").append(tag).append(">");
    }
    xml.append("</").append(tag).append("s>");
}

std::string description(const std::string& help) {
    return std::string("><description> ").append(escaped(help)).append("</description>");
}

} // namespace

// The editor takes types and defaults from the classes themselves, and only the texts from here.
void loadHelp() {
    for (const ClassInfo& info : classes) {
        std::string xml = "<class name=\"" + info.name + "\" inherits=\"" + info.parent + "\"";
        xml.append(description(info.help)).append("<brief_description>").append(escaped(info.brief));
        xml.append("</brief_description>");
        addList(xml, "method", info.methods, [](const Method& each) {
            return std::pair(each.signature.substr(0, each.signature.find('(')), description(each.help));
        });
        addList(xml, "signal", info.signals,
                [](const Signal& each) { return std::pair(each.name, description(each.help)); });
        addList(xml, "member", info.properties, [](const Property& each) {
            return std::pair(each.name, std::string(" type=\"\"> ").append(escaped(each.help)));
        });
        addList(xml, "constant", info.constants, [](const Constant& each) {
            return std::pair(each.name, std::string(" value=\"\"> ").append(escaped(each.help)));
        });
        api.editor_help_load_xml_from_utf8_chars(xml.append("</class>").c_str());
    }
}

} // namespace gd
