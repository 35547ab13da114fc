#pragma once

#include "formats/level_file/common_json.h"
#include "formats/level_file/line_writer.h"

namespace waypaint {

// The parts of a level file. `addFields` adds all of a part but its name and id, and its reader reads all
// but the id. Both need the level's lists that the part refers to.

/// The keys that any object may have.
inline constexpr std::array kObjectKeys{"kind", "name", "id", "after", "shift", "rearranged"};

void addFields(JsonOut& json, const TerrainType& terrain, const Level& level);
TerrainType readTerrain(const JsonIn& json, const Level& level);

/// Without its cells.
void addFields(JsonOut& json, const CostLayer& layer, const Level& level);
CostLayer readLayer(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const Profile& profile, const Level& level);
Profile readProfile(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const Marker& marker, const Level& level);
Marker readMarker(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const Link& link, const Level& level);
Link readLink(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const Door& door, const Level& level);
Door readDoor(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const Zone& zone, const Level& level);
Zone readZone(const JsonIn& json, const Level& level);

void addFields(JsonOut& json, const AcceptedProblem& problem, const Level& level);
AcceptedProblem readAccepted(const JsonIn& json, const Level& level);

/// What a route refers to by name is written and read as it stands.
void addFields(JsonOut& json, const Route& route, const Level& level);
Route readRoute(const JsonIn& json, const Level& level);

/// `path` is the level file's.
JsonOut referenceJson(const ReferenceImage& image, const QString& path);
ReferenceImage readReference(const JsonIn& json);

/// The grid, its floors, the rules of movement, the views and the reference image. The reader gives a level
/// that has nothing else yet.
void writeSettings(LineWriter& out, const Level& level, const QString& path);
Level readSettings(const JsonIn& json, int layerCount);
inline constexpr int kMaxShift = 100'000'000;
Cell readShift(const JsonIn& json);

void writeSourceLink(LineWriter& out, const Source& source, const QString& path);
Source readSourceLink(const JsonIn& json, int version);

/// What to do about two parts with one name, as when two branches have each added a "Marker".
enum class Namesakes : std::uint8_t { Keep, Number };

/// Writes or reads every part but the header and the source.
void writeLevelParts(LineWriter& out, Level level, const QString& path);
Level readLevelParts(const JsonIn& json, int version, Namesakes namesakes);

} // namespace waypaint
