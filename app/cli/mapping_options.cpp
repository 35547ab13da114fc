#include "cli/mapping_options.h"

#include "formats/mapping/choices.h"
#include "formats/mapping/guess.h"
#include "formats/mapping/matches.h"
#include "level/user_error.h"

namespace waypaint::cli {
namespace {

struct RuleOption {
    const char* flag;
    Role role;
    const char* values; ///< The selection, then the rule's name and its amount if it takes them.
    const char* help;
};

constexpr std::array kRuleOptions{
    RuleOption{"--walls", Role::Wall, "PART", "These cells are walls"},
    RuleOption{"--open", Role::Open, "PART",
               "These cells are plain ground over lower layers, as a bridge is"},
    RuleOption{"--terrain", Role::Terrain, "PART NAME COST",
               "These cells are a terrain; COST may be 'impassable'"},
    RuleOption{"--terrains", Role::Terrain, "PART", "A terrain for each value, class or colour here"},
    RuleOption{"--cost", Role::Cost, "PART LAYER AMOUNT",
               "These cells cost AMOUNT more, in a cost layer; 'value' takes each cell's number"},
    RuleOption{"--cell-costs", Role::CellCost, "PART",
               "Each number here is a cell's cost; 0 or less is a wall"},
    RuleOption{"--markers", Role::Marker, "PART", "These objects are markers, tagged by their class"},
    RuleOption{"--markers-tagged", Role::Marker, "PART TAG", "The same with one tag for all"},
    RuleOption{"--doors", Role::Door, "PART", "These objects, or groups of tiles, are doors"},
    RuleOption{"--zones", Role::Zone, "PART", "These objects, or kinds of tile, are zones"},
    RuleOption{"--one-way", Role::OneWay, "PART", "These are one-way cells, along their line or 'direction'"},
    RuleOption{"--one-way-to", Role::OneWay, "PART DIRECTION", "The same with one direction for all"},
    RuleOption{"--links", Role::Link, "PART", "These lines, or objects that refer to others, are links"},
    RuleOption{"--patrols", Role::Patrol, "PART", "These lines, polygons or lists of points are patrols"},
    RuleOption{"--ignore", Role::Ignore, "PART", "Leave these out, whatever else selects them"},
};

MappingRule ruleFrom(const RuleOption& option, std::span<const std::string> words) {
    MappingRule rule{words[0], option.role, words.size() > 1 ? words[1] : ""};
    if (words.size() > 2 && option.role == Role::Terrain && words[2] == "impassable")
        rule.amount = navlib::kImpassable;
    else if (words.size() > 2 && (option.role != Role::Cost || words[2] != "value"))
        rule.amount = parseNumber(qt(words[2]), option.flag);
    return rule;
}

template <class Number>
CLI::Option* addNumber(CLI::App& command, const char* flag, Number& target, double least, double most,
                       const char* help) {
    const auto store = [flag, &target](const std::string& text) { target = parseNumber(qt(text), flag); };
    return command.add_option_function<std::string>(flag, store, help)->check(CLI::Range(least, most));
}

} // namespace

void MappingOptions::addRuleOptions(CLI::App& command) {
    for (const RuleOption& option : kRuleOptions) {
        const auto count =
            static_cast<std::size_t>(std::ranges::count(std::string_view(option.values), ' ') + 1);
        const auto store = [this, option, count](const CLI::results_t& words) {
            for (std::size_t i = 0; i + count <= words.size(); i += count)
                mapping_.rules.push_back(ruleFrom(option, std::span(words).subspan(i, count)));
            return words.size() % count == 0;
        };
        command.add_option(option.flag, CLI::callback_t(store), option.help)
            ->type_name(option.values)
            ->type_size(static_cast<int>(count))
            ->take_all();
    }
    command.add_flag_callback(
        "--values-are-costs", [this] { mapping_.rules.push_back({"*", Role::CellCost}); },
        "A table: each number is a cell's cost; 0 or less is a wall");
    command
        .add_option_function<int>(
            "--threshold",
            [this](int grey) { mapping_.rules.push_back({"Brightness:below=" + std::to_string(grey)}); },
            "An image: pixels darker than this are walls")
        ->type_name("GREY");
    command.add_flag_callback(
        "--terrain-by-colour", [this] { mapping_.rules.push_back({"Colours", Role::Terrain}); },
        "An image: a terrain for each colour");
    command.add_flag("--guess", guess_, "Also take what the names in the map suggest");
    addAllowUnmatched(command, allowUnmatched_);
}

void MappingOptions::addTo(CLI::App& command) {
    command_ = &command;
    addRuleOptions(command);
    command.add_option("--level", mapping_.level, "LDtk: which level; * is the whole world")
        ->type_name("NAME");
    command.add_flag("--floors,!--no-floors", mapping_.floors,
                     "Tiled's top groups, or LDtk's world depths, are floors");
    command.add_flag("--y-up,!--y-down", mapping_.yUp, "World positions have the source's y, negated");
    addNumber(command, "--cover", mapping_.cover, 0, 100,
              "A shape claims cells that it covers by this percentage [1]")
        ->option_text("PERCENT");
    auto* range = command.add_option("--cost-range", costRange_, "An image's costs, from black to white")
                      ->type_name("LO:HI");
    command.add_option("--cost-image", costImage_, "The image of costs, if it is not SOURCE itself")
        ->type_name("IMAGE")
        ->needs(range)
        ->option_text("IMAGE");
    auto* scenario =
        command.add_option("--scen", mapping_.scenario, "A Moving AI scenario whose rows become routes")
            ->type_name("FILE");
    command.add_option("--max-routes", mapping_.maxRoutes, "Take only so many rows, evenly spread")
        ->check(CLI::Range(1, navlib::kMaxObjects))
        ->needs(scenario)
        ->option_text("N");
    addMoveOptions(command);
    command.footer(
        "PART is LAYER or LAYER:FILTER, and * is every layer. A filter is value=A,B (or tile=A,B),\n"
        "class=NAME, property=NAME[=VALUE], terrain=NAME, touches=NAME, below=N, above=N,\n"
        "collision, sides or empty.\n"
        "Import a map with no such flag to see its parts.");
}

void MappingOptions::addMoveOptions(CLI::App& command) {
    addNumber(command, "--diagonal", mapping_.diagonal, 1, 2,
              "A diagonal move's length, from 1 to 2 [1.414...]")
        ->option_text("LENGTH");
    addChoice(command, "--pay", mapping_.pay, kPayNames, "Which cell's cost a move pays [mean]");
    addChoice(command, "--moves", mapping_.moves, kMovesNames, "The first profile's directions [8]");
    addChoice(command, "--corners", mapping_.corners, kCornersNames, "When it may cut a corner [never]");
    command.add_option("--size", mapping_.size, "Its size in cells [1]")
        ->check(CLI::Range(1, navlib::kMaxAgentSize))
        ->option_text("N");
    addNumber(command, "--wall-cost", mapping_.wallCost, 0, navlib::kMaxCost,
              "What it pays more beside a wall [0]")
        ->option_text("COST");
    command.add_option("--wall-range", mapping_.wallRange, "Over how many cells that falls to 0 [1]")
        ->check(CLI::Range(1, navlib::kMaxWallRange))
        ->option_text("N");
}

Mapping MappingOptions::resolve(const std::string& source) const {
    Mapping mapping = mapping_;
    if (!costRange_.empty()) {
        const QStringList ends = qt(costRange_).split(':');
        if (ends.size() != 2)
            throw UserError("--cost-range: '" + costRange_ + "' is not LO:HI, such as 1:10");
        mapping.costImage = {costImage_.empty() ? source : costImage_, parseNumber(ends[0], "--cost-range"),
                             parseNumber(ends[1], "--cost-range")};
        const auto [least, most] = std::minmax(mapping.costImage->low, mapping.costImage->high);
        if (least < 0 || most > navlib::kMaxCost)
            throw UserError("--cost-range: costs must be from 0 to 1000000");
    }
    if (guess_) {
        SourceMap map = readSourceMap(qt(source), mapping);
        if (map.suggestsFloors && command_->count("--floors") == 0) {
            mapping.floors = true;
            map = readSourceMap(qt(source), mapping);
        }
        std::vector<MappingRule> rules = guessRules(map);
        if (rules.empty() && mapping.rules.empty() && !mapping.costImage) {
            failIn(map.path, "no name in it suggests anything. Name its walls with --walls, or use --ignore "
                             "'*' if it has none. The choices:" +
                                 describeChoices(listChoices(map)));
        }
        std::erase_if(rules, [&](const MappingRule& rule) {
            return std::ranges::count(mapping.rules, rule.selection, &MappingRule::selection) > 0;
        });
        mapping.rules.insert(mapping.rules.begin(), rules.begin(), rules.end());
    }
    if (allowUnmatched_)
        allowUnmatched(source, mapping);
    return mapping;
}

Mapping MappingOptions::amend(Mapping kept, const Mapping& resolved) const {
    const auto take = [&](const char* flag, auto member) {
        if (command_->count(flag) > 0)
            kept.*member = resolved.*member;
    };
    take("--level", &Mapping::level);
    take("--level", &Mapping::levelId);
    take("--floors", &Mapping::floors);
    take("--y-up", &Mapping::yUp);
    take("--cover", &Mapping::cover);
    take("--cost-range", &Mapping::costImage);
    take("--scen", &Mapping::scenario);
    take("--scen", &Mapping::maxRoutes);
    take("--diagonal", &Mapping::diagonal);
    take("--pay", &Mapping::pay);
    take("--wall-cost", &Mapping::wallCost);
    take("--wall-range", &Mapping::wallRange);
    take("--moves", &Mapping::moves);
    take("--corners", &Mapping::corners);
    take("--size", &Mapping::size);
    if (allowUnmatched_)
        allowUnmatched(command_->get_option("SOURCE")->as<std::string>(), kept);
    return kept;
}

void addAllowUnmatched(CLI::App& command, bool& allowed) {
    command.add_flag("--allow-unmatched", allowed, "Accept a rule for walls whose filter matches nothing");
}

void allowUnmatched(const std::string& source, Mapping& mapping) {
    allowUnmatchedWalls(readSourceMap(qt(source), mapping), mapping.rules);
}

} // namespace waypaint::cli
