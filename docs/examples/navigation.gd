# Godot 3: one profile of a level that Waypaint exported as JSON, as an AStar graph.
#   var navigation := preload("navigation.gd").new(level, level.profiles[0])
extends AStar

const STEPS := [
	Vector2(1, 0), Vector2(1, 1), Vector2(0, 1), Vector2(-1, 1),
	Vector2(-1, 0), Vector2(-1, -1), Vector2(0, -1), Vector2(1, -1),
]

var _width: int
var _step_costs := {}  # By Vector2(from id, to id).


func _init(level: Dictionary, profile: Dictionary) -> void:
	_width = int(level.width)
	for y in int(level.height):
		for x in _width:
			if profile.walls[y][x] == 0:
				add_point(_id(Vector2(x, y)), Vector3(x, y, 0))
	for id in get_points():
		var cell := Vector2(id % _width, id / _width)
		for direction in 8:
			if int(profile.moves[cell.y][cell.x]) & (1 << direction):
				var next: Vector2 = cell + STEPS[direction]
				var length: float = level.diagonalLength if direction % 2 else level.straightLength
				_join(cell, next, length * (profile.costs[cell.y][cell.x] + profile.costs[next.y][next.x]) / 2)
	for link in level.links:
		if profile.name in link.profiles:
			_join(Vector2(link.from[0], link.from[1]), Vector2(link.to[0], link.to[1]), link.cost)


# Every cell from start to goal; none if there is no way.
func find_path(start: Vector2, goal: Vector2) -> PoolVector3Array:
	if has_point(_id(start)) and has_point(_id(goal)):
		return get_point_path(_id(start), _id(goal))
	return PoolVector3Array()


func _id(cell: Vector2) -> int:
	return int(cell.y) * _width + int(cell.x)


func _join(from: Vector2, to: Vector2, cost: float) -> void:
	if from != to and has_point(_id(from)) and has_point(_id(to)):
		var key := Vector2(_id(from), _id(to))
		_step_costs[key] = min(cost, _step_costs.get(key, INF))
		connect_points(_id(from), _id(to), false)


func _compute_cost(from_id: int, to_id: int) -> float:
	return _step_costs[Vector2(from_id, to_id)]


# Distance would overestimate where there are cheap cells or links.
func _estimate_cost(_from_id: int, _to_id: int) -> float:
	return 0.0
