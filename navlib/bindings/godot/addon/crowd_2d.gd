@icon("icons/crowd.svg")
class_name WaypaintCrowd2D
extends Node2D
## Moves its children as a crowd, in which no two ever overlap.
##
## Each child that is a [Node2D] is a unit. It takes the free cell nearest to where it was put, and from then on the
## crowd sets its position. Units make way for one another, and follow changes of the map.
## [codeblock]
## func _unhandled_input(event: InputEvent) -> void:
##     if event is InputEventMouseButton and event.is_pressed():
##         $WaypaintCrowd2D.send_all(get_global_mouse_position())
## [/codeblock]
## For many thousands with no node each, use [WaypaintCrowd].

## Emitted when a unit has settled at its goal, or as near as there is room.
signal unit_arrived(unit: Node2D)
## Emitted when a unit has no way, or has come no nearer for a long time. It keeps trying.
signal unit_stuck(unit: Node2D)

const _Overlay := preload("overlay.gd")
const _STATUS_COLORS: Array[Color] = [Color.LIME_GREEN, Color.YELLOW, Color.LIGHT_GRAY, Color.RED]

## If it is empty, the first in the scene tree.
@export var level: WaypaintLevel2D
## The size, moves and costs of a unit that is not given its own. Empty means the map's first profile.
@export var profile := ""
## How fast the fastest units are, in cells a second. [method configure] makes a unit slower.
@export_range(0, 30, 0.1, "or_greater", "suffix:cells/s") var speed := 4.0

@export_group("Debug", "debug_")
## Marks each unit, as [b]Debug > Visible Navigation[/b] does: green if it moves, yellow if it waits, grey if it has
## arrived, and red if it is stuck.
@export var debug_enabled := false

var _map: WaypaintMap
var _crowd: WaypaintCrowd
var _units: Dictionary[Node2D, _Unit] = {}
var _units_by_id: Dictionary[int, _Unit] = {}
var _newcomers: Array[_Unit] = []
var _share_of_tick := 1.0
var _overlay := _Overlay.new(self, _draw_statuses)


class _Unit:
	var node: Node2D
	var id := 0  # Until it has found room.
	var profile := ""
	var speed_share := 1.0
	var priority := 0
	var pinned := false
	var floor_index := 0
	var goal: WaypaintGoal
	var exact := false
	var is_under_way := false
	var is_stuck := false


func _init() -> void:
	child_entered_tree.connect(_on_child_entered)
	child_exiting_tree.connect(_on_child_exiting)


## Sends a unit to a global position, or to the open cell nearest to it.
func send(unit: Node2D, global_point: Vector2, floor_index: int = 0) -> void:
	if _is_unit(unit) and _has_crowd():
		var cell := _get_open_cell(global_point, floor_index, _get_profile(_units[unit]))
		set_goal(unit, WaypaintGoal.cell(cell) if cell != Vector2i.MAX else null)


## Sends every unit there. They gather round it.
func send_all(global_point: Vector2, floor_index: int = 0) -> void:
	for unit in _units:
		send(unit, global_point, floor_index)


## Gives a unit any goal, such as [method WaypaintGoal.patrol]. [code]null[/code] stops it. With [param exact], a
## unit that has settled on the goal steps aside for this one.
func set_goal(unit: Node2D, goal: WaypaintGoal, exact: bool = false) -> void:
	if _is_unit(unit):
		_units[unit].goal = goal
		_units[unit].exact = exact
		_pass_on_goal(_units[unit])


## Gives a unit its own settings. [param speed_share] is its share of [member speed], up to 1. The higher
## [param priority] goes first. Once a [param pinned] unit has arrived, it steps aside for nobody.
func configure(unit: Node2D, unit_profile: String = "", speed_share: float = 1.0, priority: int = 0,
		pinned: bool = false) -> void:
	if not _is_unit(unit):
		return
	var state := _units[unit]
	if state.profile != unit_profile:
		_lift(state)
	state.profile = unit_profile
	state.speed_share = speed_share
	state.priority = priority
	state.pinned = pinned
	if state.id != 0:
		_crowd.configure(state.id, _get_profile(state), speed_share, priority, pinned)


## Puts a unit at a global position at once, or on the free cell nearest to it. It keeps its goal.
func place(unit: Node2D, global_point: Vector2, floor_index: int = 0) -> void:
	if _is_unit(unit):
		_lift(_units[unit])
		_units[unit].floor_index = floor_index
		unit.global_position = global_point


## Returns the cell that a unit stands on or walks to, or [constant Vector2i.MAX] if there is no room for it.
func get_cell(unit: Node2D) -> Vector2i:
	return _crowd.get_cell(_units[unit].id) if _is_placed(unit) else Vector2i.MAX


## Returns what a unit is doing.
func get_status(unit: Node2D) -> WaypaintCrowd.Status:
	return _crowd.get_status(_units[unit].id) if _is_placed(unit) else WaypaintCrowd.STATUS_STUCK


## Returns the unit whose body covers the cell, or [code]null[/code].
func get_unit_at(cell: Vector2i) -> Node2D:
	_place_newcomers()
	var id := _crowd.get_agent_at(cell) if _crowd else 0
	return _units_by_id[id].node if id != 0 else null


func _physics_process(delta: float) -> void:
	_share_of_tick += delta * speed
	while _share_of_tick > 1.0:
		_share_of_tick -= 1.0
		_place_newcomers()
		if _crowd:
			_crowd.step()
			_report()
	if not is_inside_tree() or not _has_crowd():
		return
	var to_global_space := level.get_map_transform()
	var ids := _crowd.get_agents()
	var positions := to_global_space * _crowd.get_positions(_share_of_tick)
	for i in ids.size():
		_units_by_id[ids[i]].node.global_position = positions[i]
	_overlay.visible = _Overlay.is_wanted(self, debug_enabled)
	_overlay.global_transform = to_global_space
	_overlay.queue_redraw()


func _is_unit(unit: Node2D) -> bool:
	if not _units.has(unit):
		push_error("%s is not a child of the crowd, or the crowd is not in the scene tree." % unit)
	return _units.has(unit)


func _is_placed(unit: Node2D) -> bool:
	_place_newcomers()
	return _is_unit(unit) and _units[unit].id != 0


func _get_profile(state: _Unit) -> String:
	return state.profile if state.profile else profile


func _get_open_cell(global_point: Vector2, floor_index: int, unit_profile: String) -> Vector2i:
	var point := level.get_map_transform().affine_inverse() * global_point - level.map.get_body_offset(unit_profile)
	return level.map.find_nearest_open(level.map.local_to_map(point, floor_index), INF, unit_profile)


func _has_crowd() -> bool:
	if not is_instance_valid(level):
		level = WaypaintLevel2D.find_for(self)
	var map := level.map if level else null
	if map != _map:
		_leave_map()
	if map and not _crowd:
		_map = map
		_map.replaced.connect(_leave_map)
		_crowd = WaypaintCrowd.create(map, true)
	return _crowd != null


func _leave_map() -> void:
	for state: _Unit in _units.values():
		_lift(state)
	if _map:
		_map.replaced.disconnect(_leave_map)
	_map = null
	_crowd = null


func _on_child_entered(child: Node) -> void:
	if child is Node2D and child != _overlay:
		var state := _Unit.new()
		state.node = child
		_units[state.node] = state
		_newcomers.append(state)


func _on_child_exiting(child: Node) -> void:
	var unit := child as Node2D
	if unit and _units.has(unit):
		_lift(_units[unit])
		_newcomers.erase(_units[unit])
		_units.erase(unit)


# Takes a unit off the map, to be placed again before the next tick.
func _lift(state: _Unit) -> void:
	if state.id != 0:
		state.floor_index = WaypaintMap.floor_of(_crowd.get_cell(state.id))
		_crowd.remove(state.id)
		_units_by_id.erase(state.id)
		state.id = 0
		_newcomers.append(state)


func _place_newcomers() -> void:
	if not is_inside_tree() or not _has_crowd() or _newcomers.is_empty():
		return
	var without_room: Array[_Unit] = []
	for state in _newcomers:
		var cell := _find_room(state)
		if cell != Vector2i.MAX:
			state.id = _crowd.add(cell, _get_profile(state), state.speed_share, state.priority, state.pinned)
		if state.id == 0:
			without_room.append(state)
		else:
			_units_by_id[state.id] = state
			_pass_on_goal(state)
	_newcomers = without_room


# Looks only where the unit could walk, so that a group does not spill through a wall.
func _find_room(state: _Unit) -> Vector2i:
	var options := WaypaintOptions.new()
	options.profile = _get_profile(state)
	var start := _get_open_cell(state.node.global_position, state.floor_index, options.profile)
	if start == Vector2i.MAX or _crowd.has_room(start, options.profile):
		return start
	var looked_at := 0
	for doublings in 32:
		var cells := level.map.find_range(start, 2.0 ** doublings, options).cells
		for i in range(looked_at, cells.size()):
			if _crowd.has_room(cells[i], options.profile):
				return cells[i]
		looked_at = cells.size()
	return Vector2i.MAX


func _pass_on_goal(state: _Unit) -> void:
	state.is_under_way = state.goal != null
	state.is_stuck = false
	if state.id != 0 and state.goal:
		_crowd.set_goal(state.id, state.goal, state.exact)
	elif state.id != 0:
		_crowd.clear_goal(state.id)


# The signals come after the loop, since their handlers may change the crowd.
func _report() -> void:
	var ids := _crowd.get_agents()
	var statuses := _crowd.get_statuses()
	var news: Array[_Unit] = []
	for i in ids.size():
		var state := _units_by_id[ids[i]]
		var was_stuck := state.is_stuck
		state.is_stuck = statuses[i] == WaypaintCrowd.STATUS_STUCK
		if state.is_under_way and statuses[i] == WaypaintCrowd.STATUS_ARRIVED:
			state.is_under_way = false
			news.append(state)
		elif state.is_stuck and not was_stuck:
			news.append(state)
	for state in news:
		if state.id != 0 and state.is_stuck:
			unit_stuck.emit(state.node)
		elif state.id != 0 and not state.is_under_way:
			unit_arrived.emit(state.node)


func _draw_statuses() -> void:
	if not _crowd:
		return
	var positions := _crowd.get_positions(_share_of_tick)
	var statuses := _crowd.get_statuses()
	for i in positions.size():
		_overlay.draw_circle(positions[i], level.map.cell_size.y / 8, _STATUS_COLORS[statuses[i]])
