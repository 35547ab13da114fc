# Writes to paths.json the path between every two cells of a.json, for each profile.
extends SceneTree

const Navigation: GDScript = preload("navigation.gd")


func _init() -> void:
	var file := File.new()
	file.open("a.json", File.READ)
	var level: Dictionary = parse_json(file.get_as_text())
	var cells := []
	for y in int(level.height):
		for x in int(level.width):
			cells.append(Vector2(x, y))
	var answers := []
	for profile in level.profiles.size():
		var navigation: AStar = Navigation.new(level, level.profiles[profile])
		for from in cells:
			for to in cells:
				var path := []
				for cell in navigation.find_path(from, to):
					path.append([cell.x, cell.y])
				answers.append({"profile": profile, "from": [from.x, from.y], "to": [to.x, to.y], "path": path})
	file.open("paths.json", File.WRITE)
	file.store_string(to_json(answers))
	file.close()
	quit()
