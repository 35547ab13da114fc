extends "../test.gd"

const GRASS := Vector2i(0, 0)
const ROCK := Vector2i(1, 0)
const MUD := Vector2i(2, 0)
const FENCE := Vector2i(3, 0)


func test_every_layout_has_the_layers_positions_and_neighbours() -> void:
	for kind in 48:
		var layer := _make_layer()
		layer.tile_set.tile_shape = kind % 4 as TileSet.TileShape
		layer.tile_set.tile_offset_axis = (kind >> 2) % 2 as TileSet.TileOffsetAxis
		layer.tile_set.tile_layout = kind >> 3 as TileSet.TileLayout
		for region: Rect2i in [Rect2i(-3, -2, 6, 5), Rect2i(2, -5, 5, 6), Rect2i(-1, 1, 1, 4)]:
			layer.clear()
			_fill(layer, region, GRASS)
			var map := WaypaintMap.from_tile_map_layer(layer)
			same(map.region, region)
			_check_geometry(layer, map)
			var copy: WaypaintMap = map.duplicate()
			_check_geometry(layer, copy)
			map.fill_walls(Rect2i(region.position, at(2, 2)))
			for cell in layer.get_used_cells():
				same(map.is_wall(cell), Rect2i(region.position, at(2, 2)).has_point(cell))


func test_collision_and_custom_data() -> void:
	var layer := _make_layer()
	for tile: Vector2i in [GRASS, ROCK, MUD, FENCE]:
		layer.set_cell(tile, 0, tile)
	var walls_of := func(map: WaypaintMap) -> Array: return [GRASS, ROCK, MUD, FENCE].map(map.is_wall)
	same(walls_of.call(WaypaintMap.from_tile_map_layer(layer)), [false, true, false, false])
	var rules := WaypaintTileRules.new()
	rules.collision_mask = 2
	rules.wall_data = "solid"
	rules.cost_data = "cost"
	rules.terrain_data = "kind"
	var by_data := WaypaintMap.from_tile_map_layer(layer, rules)
	same(walls_of.call(by_data), [false, false, false, true])
	same([by_data.get_cost(GRASS), by_data.get_cost(MUD), by_data.get_terrain(MUD)], [1.0, 3.5, "Mud"])
	layer.collision_enabled = false
	same(walls_of.call(WaypaintMap.from_tile_map_layer(layer)), [false, false, false, false])
	rules.cost_data = "price"
	refuses(func() -> void: WaypaintMap.from_tile_map_layer(layer, rules), "custom data layer named 'price'")
	refuses(func() -> void: WaypaintMap.from_tile_map_layer(_make_layer()), "no tiles")
	var not_layers: Array = [self]
	refuses(func() -> void: WaypaintMap.from_tile_map_layers(not_layers), "expected a TileMapLayer")


func test_empty_cells_are_open_only_among_walls_alone() -> void:
	var walls := _make_layer()
	walls.set_cell(at(0, 0), 0, ROCK)
	walls.set_cell(at(3, 0), 0, ROCK)
	check(not WaypaintMap.from_tile_map_layer(walls).is_wall(at(1, 0)))
	var ground := _make_layer()
	_fill(ground, Rect2i(0, 0, 2, 1), GRASS)
	var map := WaypaintMap.from_tile_map_layers([ground, walls])
	same([at(0, 0), at(1, 0), at(2, 0)].map(map.is_wall), [true, false, true])
	walls.erase_cell(at(0, 0))
	ground.erase_cell(at(1, 0))
	map.update_tiles([at(0, 0), at(1, 0)])
	same([at(0, 0), at(1, 0)].map(map.is_wall), [false, true])
	ground.free()
	refuses(map.update_tiles.bind([at(0, 0)]), "freed")


func test_a_level_follows_its_layers() -> void:
	var layer := _make_layer()
	layer.position = Vector2(100, 50)
	layer.scale = Vector2(2, 2)
	_fill(layer, Rect2i(-2, 0, 4, 1), GRASS)
	var level := WaypaintLevel2D.new()
	level.layers = [layer]
	add_child(level)
	same(level.get_cell_position(at(-2, 0)), layer.to_global(layer.map_to_local(at(-2, 0))))
	same(level.get_cell_at(level.get_cell_position(at(1, 0))), at(1, 0))
	for cell: Vector2i in [at(0, 0), at(5, 0)]:
		layer.set_cell(cell, 0, ROCK)
		level.update_tiles([cell])
		check(level.map.is_in_bounds(cell) and level.map.is_wall(cell))


func _check_geometry(layer: TileMapLayer, map: WaypaintMap) -> void:
	var cells := layer.get_used_cells()
	for cell in cells:
		same(map.map_to_local(cell), layer.map_to_local(cell))
		for offset: Vector2 in [Vector2.ZERO, Vector2(11.3, 5.1), Vector2(-14.7, 6.3), Vector2(-5.2, -9.4)]:
			var point := layer.map_to_local(cell) + offset
			same(map.local_to_map(point), layer.local_to_map(point))
		var neighbours := map.find_range(cell, 1).cells.slice(1)
		var expected := layer.get_surrounding_cells(cell).filter(cells.has)
		neighbours.sort()
		expected.sort()
		same(neighbours, expected)


func _fill(layer: TileMapLayer, region: Rect2i, tile: Vector2i) -> void:
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			layer.set_cell(at(x, y), 0, tile)


func _make_layer() -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(32, 20)
	tiles.add_physics_layer()
	var types: Dictionary[String, Variant.Type] = {"solid": TYPE_BOOL, "cost": TYPE_FLOAT, "kind": TYPE_STRING}
	for data_name in types:
		var index := tiles.get_custom_data_layers_count()
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(index, data_name)
		tiles.set_custom_data_layer_type(index, types[data_name])
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_RGBA8))
	tiles.add_source(source, 0)
	for tile: Vector2i in [GRASS, ROCK, MUD, FENCE]:
		source.create_tile(tile)
	source.get_tile_data(ROCK, 0).add_collision_polygon(0)
	source.get_tile_data(ROCK, 0).set_collision_polygon_points(0, 0, [Vector2(0, 0), Vector2(4, 0), Vector2(0, 4)])
	source.get_tile_data(MUD, 0).set_custom_data("cost", 3.5)
	source.get_tile_data(MUD, 0).set_custom_data("kind", "Mud")
	source.get_tile_data(FENCE, 0).set_custom_data("solid", true)
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	add_child(layer)
	return layer
