#include "formats/level_file/parts.h"

#include <navlib/crowd.h>

#include <QJsonArray>
#include <QObject>

namespace waypaint {
namespace {

constexpr EnumNames<bool, 2> kDoorStateNames{{"shut", "open"}};
constexpr EnumNames<Assertion::Kind, 11> kAssertionNames{
    {"reachable", "unreachable", "cost-at-most", "cost-at-least", "layer-at-most", "passes", "avoids",
     "cost-near", "enters", "stays-out", "can-avoid"}};

JsonOut endpointJson(const Endpoint& endpoint, const Level& level) {
    if (const auto* marker = std::get_if<MarkerRef>(&endpoint))
        return JsonOut::object({{"marker", marker->name}});
    if (const auto* zone = std::get_if<ZoneRef>(&endpoint))
        return JsonOut::object({{"zone", zone->name}});
    if (const auto* tag = std::get_if<TagRef>(&endpoint))
        return JsonOut::object({{tag->every ? "every" : "tag", tag->tag}});
    return placeJson(std::get<Cell>(endpoint), level);
}

Endpoint readEndpoint(const JsonIn& json, const Level& level) {
    if (!json.raw().isObject())
        return readPlace(json, level);
    json.allowOnly({"marker", "tag", "every", "zone"});
    if (json["zone"])
        return ZoneRef{json["zone"].text()};
    if (json["every"])
        return TagRef{json["every"].text(), true};
    if (json["tag"])
        return TagRef{json["tag"].text()};
    return MarkerRef{json["marker"].text()};
}

void addRouteOptions(JsonOut& json, const RouteOptions& options) {
    if (options.radius > 0)
        json.add("radius", options.radius);
    if (options.startHeading)
        json.add("startHeading", kDirectionNames[*options.startHeading]);
    if (options.goalHeading)
        json.add("goalHeading", kDirectionNames[*options.goalHeading]);
    if (options.partial)
        json.add("partial", true);
    if (options.smooth)
        json.add("smooth", true);
    if (options.heuristic)
        json.add("heuristic", kHeuristicNames[*options.heuristic]);
    JsonOut doors = JsonOut::object();
    for (const auto& [name, open] : options.doors)
        doors.add(name, kDoorStateNames[open]);
    if (!options.doors.empty())
        json.add("doors", std::move(doors));
    if (!options.keys.empty())
        json.add("keys", JsonOut::arrayOf(options.keys));
}

RouteOptions readRouteOptions(const JsonIn& json) {
    const auto optional = [&](const char* key, const auto& names) {
        return json[key] ? std::optional(readEnum(json[key], names)) : std::nullopt;
    };
    RouteOptions options{.radius = json["radius"] ? json["radius"].numberIn(0, 2 * navlib::kMaxSide) : 0,
                         .startHeading = optional("startHeading", kDirectionNames),
                         .goalHeading = optional("goalHeading", kDirectionNames),
                         .partial = json["partial"].flag(false),
                         .smooth = json["smooth"].flag(false),
                         .heuristic = optional("heuristic", kHeuristicNames)};
    for (const auto& [name, state] : json["doors"].members())
        options.doors[name] = readEnum(state, kDoorStateNames);
    for (const JsonIn& key : json["keys"].items()) {
        if (key.text().empty())
            key.fail(QObject::tr("cannot be empty"));
        options.keys.insert(key.text());
    }
    return options;
}

JsonOut assertionJson(const Assertion& assertion) {
    JsonOut json = JsonOut::object({{"that", kAssertionNames[assertion.kind]}});
    if (assertion.subjectKind() != Assertion::Subject::None)
        json.add("subject", assertion.subject);
    if (assertion.hasAmount())
        json.add("amount", assertion.amount);
    return json;
}

Assertion readAssertion(const JsonIn& json) {
    json.allowOnly({"that", "subject", "amount"});
    Assertion assertion{readEnum(json["that"], kAssertionNames)};
    if (assertion.subjectKind() != Assertion::Subject::None)
        assertion.subject = json["subject"].text();
    if (assertion.hasAmount() && (json["amount"] || assertion.subjectKind() != Assertion::Subject::Marker))
        assertion.amount = json["amount"].numberIn(0, 1e15);
    return assertion;
}

JsonOut waveJson(const Wave& wave) {
    JsonOut json = JsonOut::object({{"agents", wave.agents}, {"rate", wave.rate}, {"speed", wave.speed}});
    if (wave.firstTick > 0)
        json.add("firstTick", wave.firstTick);
    if (wave.stays)
        json.add("stays", true);
    if (wave.withinTicks > 0)
        json.add("withinTicks", wave.withinTicks);
    return json;
}

Wave readWave(const JsonIn& json) {
    json.allowOnly({"agents", "rate", "speed", "firstTick", "stays", "withinTicks"});
    const auto whole = [&](const char* key, int least, int most, int fallback) {
        if (json[key])
            json[key].numberIn(least, most);
        return json[key].integer(fallback);
    };
    const Wave usual;
    return {.agents = whole("agents", 1, kMaxWaveAgents, usual.agents),
            .rate = json["rate"] ? json["rate"].numberIn(kMinWaveRate, kMaxWaveAgents) : usual.rate,
            .speed = json["speed"] ? json["speed"].numberIn(navlib::kMinAgentSpeed, 1) : usual.speed,
            .firstTick = whole("firstTick", 0, kMaxWaveTicks, 0),
            .stays = json["stays"].flag(false),
            .withinTicks = whole("withinTicks", 0, kMaxWaveTicks, 0)};
}

} // namespace

void addFields(JsonOut& json, const Route& route, const Level& level) {
    json.add("colour", colourName(route.colour));
    json.add("profile", idAt(level.profiles, route.profile));
    json.add("from", endpointJson(route.from, level));
    if (!route.via.empty())
        json.add("via", JsonOut::arrayOf(route.via,
                                         [&](const Endpoint& stop) { return endpointJson(stop, level); }));
    json.add("to", endpointJson(route.to, level));
    if (route.looped)
        json.add("looped", true);
    if (route.exported)
        json.add("export", true);
    addVision(json, route.vision);
    addRouteOptions(json, route.options);
    if (route.wave)
        json.add("wave", waveJson(*route.wave));
    if (!route.assertions.empty())
        json.add("checks", JsonOut::arrayOf(route.assertions, assertionJson));
}

Route readRoute(const JsonIn& json, const Level& level) {
    json.allowOnly({"colour", "profile", "from", "to", "radius", "startHeading", "goalHeading", "partial",
                    "smooth", "heuristic", "doors", "checks", "keys", "via", "looped", "export", "wave",
                    "vision"},
                   kObjectKeys);
    if (json["via"].raw().toArray().size() > kMaxWaypoints)
        json["via"].fail(QObject::tr("can have at most %1 waypoints").arg(kMaxWaypoints));
    return {.name = json["name"].text(),
            .colour = readColour(json["colour"]),
            .profile = requireId(level.profiles, json["profile"].text(), json["profile"], "profile"),
            .from = readEndpoint(json["from"], level),
            .to = readEndpoint(json["to"], level),
            .options = readRouteOptions(json),
            .assertions = json["checks"].list(readAssertion),
            .via = json["via"].list([&](const JsonIn& stop) { return readEndpoint(stop, level); }),
            .looped = json["looped"].flag(false),
            .exported = json["export"].flag(false),
            .wave = json["wave"] ? std::optional(readWave(json["wave"])) : std::nullopt,
            .vision = readVision(json)};
}

} // namespace waypaint
