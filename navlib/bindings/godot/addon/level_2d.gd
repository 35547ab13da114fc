@tool
@icon("icons/level.svg")
class_name WaypaintLevel2D
extends Node2D
## Puts a [WaypaintMap] in a scene, from a [code].nav[/code] file or from tiles.
##
## Set [member nav] or [member layers], and ask [member map]. [WaypaintAgent2D] and [WaypaintCrowd2D] walk on it.
## This node's transform places and scales a [code].nav[/code]. A map from tiles lies where its first layer does.
## [br]The editor draws the map. So does the game, with [b]Debug > Visible Navigation[/b] or [member debug_enabled].

## Emitted after each change of [member map].
signal map_changed
## Emitted when [member map] has been made anew, as after its file was exported again. Changes that the game made
## to the old one may be gone.
signal map_replaced

const _Overlay := preload("overlay.gd")
const _GROUP := &"_waypaint_levels"
const _SECONDS_BETWEEN_LOOKS := 0.3

## A file that Waypaint exported. The level works on a copy, so the scene starts afresh each time it is loaded.
@export var nav: WaypaintMap:
	set(value):
		if nav:
			nav.replaced.disconnect(rebuild)
		nav = value
		if nav:
			nav.replaced.connect(rebuild)
		rebuild()
## The layers that make the map if there is no [member nav], from the lowest to the highest.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		rebuild()
## Which of their tiles are walls, and what the others cost. Without rules, tiles that collide are walls.
@export var tile_rules: WaypaintTileRules:
	set(value):
		tile_rules = value
		rebuild()
## More kinds of agent. One with the name of a profile of the map replaces it.
@export var profiles: Array[WaypaintProfile] = []:
	set(value):
		profiles = value
		rebuild()

@export_group("Debug", "debug_")
## Draws the map in the game.
@export var debug_enabled := false
## Whose view is drawn. Empty means the first profile.
@export var debug_profile := "":
	set(value):
		debug_profile = value
		_overlay.queue_redraw()
## Which floor is drawn.
@export_range(0, 63) var debug_floor := 0:
	set(value):
		debug_floor = value
		_overlay.queue_redraw()

## The map, in its own space: see [method get_map_transform]. It is made when it is first needed, and is
## [code]null[/code] if there is nothing to make it from. One that is assigned replaces both sources.
var map: WaypaintMap:
	get:
		if _is_stale:
			_use(_make_map())
		return _map
	set(value):
		_assigned = value
		rebuild()

static var _has_warned := false

var _map: WaypaintMap
var _assigned: WaypaintMap
var _is_stale := true
var _is_index_behind := false
var _overlay := _Overlay.new(self, _draw_map)
var _drawn_area := Rect2()
var _source_hash := 0
var _seconds_since_look := 0.0


## Returns the first level in the tree of [param node], or [code]null[/code].
static func find_for(node: Node) -> WaypaintLevel2D:
	var first := node.get_tree().get_first_node_in_group(_GROUP) as WaypaintLevel2D
	if not first and not _has_warned:
		_has_warned = true
		push_warning("%s needs a WaypaintLevel2D in the scene." % node.get_path())
	return first


## Returns the cell under a global position.
func get_cell_at(global_point: Vector2, floor_index: int = 0) -> Vector2i:
	return map.local_to_map(get_map_transform().affine_inverse() * global_point, floor_index)


## Returns the global position of a cell's centre.
func get_cell_position(cell: Vector2i) -> Vector2:
	return get_map_transform() * map.map_to_local(cell)


## Returns the transform from the positions of [member map] to global ones.
func get_map_transform() -> Transform2D:
	if nav or layers.is_empty() or not is_instance_valid(layers[0]):
		return global_transform
	return layers[0].global_transform


## Call it after changing cells of [member layers] in the game. A cell outside the map makes it anew.
func update_tiles(cells: Array[Vector2i]) -> void:
	if map and cells.all(map.is_in_bounds):
		map.update_tiles(cells)
	else:
		rebuild()


## Makes [member map] again from [member nav] or [member layers], as after generating a level's tiles.
func rebuild() -> void:
	_is_stale = true
	if is_node_ready():
		_use(_make_map())
		map_replaced.emit()
		_on_changed()
		update_configuration_warnings()


func _enter_tree() -> void:
	add_to_group(_GROUP)


func _ready() -> void:
	if map:
		map.update()


func _physics_process(_delta: float) -> void:
	if _is_index_behind and map:
		_is_index_behind = not map.catch_up()


func _process(delta: float) -> void:
	_overlay.visible = _Overlay.is_wanted(self, debug_enabled) and map != null
	if _overlay.visible:
		_overlay.global_transform = get_map_transform()
		var area := _overlay.get_area_on_screen()
		if not _drawn_area.encloses(area) or _drawn_area.size.x > 3 * area.size.x:
			_drawn_area = area.grow(area.size.y / 4)
			_overlay.queue_redraw()
	if Engine.is_editor_hint():
		_follow_edits(delta)


func _get_configuration_warnings() -> PackedStringArray:
	if nav and not layers.is_empty():
		return ["Nav is set, so Layers is not used."]
	if not nav and _get_layers().is_empty():
		return ["Set Nav to a .nav file, or add a TileMapLayer to Layers."]
	if map and not _has_debug_profile():
		return ["The map has no profile named \"%s\"." % debug_profile]
	return []


func _get_layers() -> Array[TileMapLayer]:
	var present: Array[TileMapLayer] = []
	for layer in layers:
		if not nav and is_instance_valid(layer):
			present.append(layer)
	return present


func _make_map() -> WaypaintMap:
	_use(null)
	var made: WaypaintMap
	var sources := _get_layers()
	if _assigned:
		made = _assigned
	elif nav:
		made = nav.duplicate()
	elif sources.any(func(layer: TileMapLayer) -> bool: return layer.get_used_rect().has_area()):
		made = WaypaintMap.from_tile_map_layers(sources, tile_rules)
	for profile in profiles:
		if made and profile:
			made.set_profile(profile)
	return made


func _use(value: WaypaintMap) -> void:
	if _map:
		_map.changed.disconnect(_on_changed)
		_map.replaced.disconnect(map_replaced.emit)
	_map = value
	_is_stale = false
	if _map:
		_map.changed.connect(_on_changed)
		_map.replaced.connect(map_replaced.emit)


func _on_changed() -> void:
	_is_index_behind = true
	_overlay.queue_redraw()
	map_changed.emit()


# A layer gives no signal when its cells are painted.
func _follow_edits(delta: float) -> void:
	_seconds_since_look += delta
	if _seconds_since_look < _SECONDS_BETWEEN_LOOKS:
		return
	_seconds_since_look = 0.0
	var sources: Array = [var_to_bytes_with_objects([tile_rules, profiles])]
	for layer in _get_layers():
		sources.append([layer.tile_map_data, layer.collision_enabled])
		if layer.tile_set and not layer.tile_set.changed.is_connected(_forget_sources):
			layer.tile_set.changed.connect(_forget_sources)
	if sources.hash() != _source_hash:
		_source_hash = sources.hash()
		rebuild()


func _forget_sources() -> void:
	_source_hash = 0


func _has_debug_profile() -> bool:
	return debug_profile.is_empty() or debug_profile in map.get_profile_names()


func _draw_map() -> void:
	if map and _has_debug_profile():
		map.draw(_overlay, debug_profile, debug_floor, _drawn_area)
