#pragma once

#include "formats/level_file/common_json.h"

namespace waypaint {

// The parts of a level file. Readers that take the level need the lists that their part names.

JsonOut terrainJson(const TerrainType& terrain);
TerrainType readTerrain(const JsonIn& json);

JsonOut layerJson(const CostLayer& layer);
CostLayer readLayer(const JsonIn& json, const navlib::Grid& grid);

JsonOut profileJson(const Profile& profile, const Level& level);
Profile readProfile(const JsonIn& json, const Level& level);

JsonOut markerJson(const Marker& marker);
Marker readMarker(const JsonIn& json);

JsonOut linkJson(const Link& link, const Level& level);
Link readLink(const JsonIn& json, const Level& level);

JsonOut doorJson(const Door& door);
Door readDoor(const JsonIn& json);

JsonOut routeJson(const Route& route, const Level& level);
Route readRoute(const JsonIn& json, const Level& level);

/// `path` is the level file's.
JsonOut referenceJson(const ReferenceImage& image, const QString& path);
ReferenceImage readReference(const JsonIn& json);

JsonOut sourceJson(const Source& source, const QString& path);
Source readSourceLink(const JsonIn& json);

/// Adds or reads every part but the header and the source.
void addLevelParts(JsonOut& json, const Level& level, const QString& path);
Level readLevelParts(const JsonIn& json);

} // namespace waypaint
