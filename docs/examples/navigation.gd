# Godot 3: one profile of a level that Waypaint exported as JSON, as an AStar graph.
#   var navigation := preload("navigation.gd").new(level, level.profiles[0])
# The floors' rows follow each other, so a cell is Vector2(x, floor * height + y).
extends AStar

var _width: int
var _height: int
var _step_costs := {}  # By Vector2(from id, to id).


func _init(level: Dictionary, profile: Dictionary) -> void:
	_width = int(level.width)
	_height = int(level.height)
	for y in profile.walls.size():
		for x in _width:
			if profile.walls[y][x] == 0:
				add_point(_id(Vector2(x, y)), Vector3(x, y, 0))
	for id in get_points():
		var cell := Vector2(id % _width, id / _width)
		var line := int(cell.x) if level.shape.begins_with("flat") else int(cell.y) % _height
		for direction in 8:
			if int(profile.moves[cell.y][cell.x]) & (1 << direction):
				var next := cell + _cell(level.steps[line % 2][direction])
				var length: float = level.diagonalLength if direction % 2 else level.straightLength
				var cost: float = profile.costs[next.y][next.x]
				if level.pay == "mean":
					cost = (cost + profile.costs[cell.y][cell.x]) / 2
				_join(cell, next, length * cost)
	for link in level.links:
		if profile.name in link.profiles:
			_join(_cell(link.from), _cell(link.to), link.cost)


# Every cell from start to goal; none if there is no way.
func find_path(start: Vector2, goal: Vector2) -> PoolVector3Array:
	if has_point(_id(start)) and has_point(_id(goal)):
		return get_point_path(_id(start), _id(goal))
	return PoolVector3Array()


func _cell(place: Array) -> Vector2:
	return Vector2(place[0], place[1] + (place[2] * _height if place.size() > 2 else 0))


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
