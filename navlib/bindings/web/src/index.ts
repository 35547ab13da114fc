// Paths, sight and crowds on grids, from Waypaint's .nav files or from arrays.
export type { Changes, PreparedChange } from './changes.js';
export type { Cell, CellLike, Point, PointLike } from './codecs.js';
export { Crowd, type CrowdGoal } from './crowd.js';
export type { Cells, Goal } from './goals.js';
export { type BakeOptions, type BuildOptions, NavMap } from './map.js';
export { NavError } from './module.js';
export type { Path } from './path.js';
export { type Field, type Follower, Query } from './query.js';
export type {
    AgentOptions, AgentState, AgentStatus, Breakdown, CellInfo, CrowdOptions, Direction, Door, DoorInit, Edge,
    ErrorCode, FieldOptions, FollowerState, Grid, GridInit, Layer, Link, LinkInit, MapInfo, Marker, MarkerInit,
    MemoryUse, PathOptions, PathStatus, Patrol, PatrolInit, Profile, ProfileInit, RangeOptions, RayHit, ReachedCell,
    RectInit, Terrain, Zone, ZoneInit,
} from './raw.g.js';
