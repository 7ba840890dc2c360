class_name BattleOptions
extends RefCounted
## The battle runner's command line.

const LIMITS: Dictionary[String, Vector2i] = {
	"first_seed": Vector2i(0, 1_000_000_000),
	"seeds": Vector2i(1, 1_000_000),
	"size": Vector2i(2, Army.MAX_SIZE),
}

var first_seed: int = 1
var seeds: int = 1
## Men a side, the commander included.
var size: int = 13
var red: SquadAIProfile = SquadAIProfile.preset("normal")
var blue: SquadAIProfile = SquadAIProfile.preset("normal")
## "leaders", "privates" or empty: whom every squad of that side loses at the first shot.
var red_loses: String = ""
var blue_loses: String = ""


## Returns what is wrong with [param arguments], or an empty string.
func parse(arguments: PackedStringArray) -> String:
	for index: int in range(0, arguments.size(), 2):
		var value: String = arguments[index + 1] if index + 1 < arguments.size() else ""
		var problem: String = _take(arguments[index].trim_prefix("--").replace("-", "_"), value)
		if not problem.is_empty():
			return "%s %s" % [arguments[index], problem]
	return ""


func _take(option: String, value: String) -> String:
	match option:
		"first_seed", "seeds", "size":
			var limits: Vector2i = LIMITS[option]
			if not value.is_valid_int() or value.to_int() < limits.x or value.to_int() > limits.y:
				return "takes a whole number from %d to %d." % [limits.x, limits.y]
			set(option, value.to_int())
		"red", "blue":
			var profile := SquadAIProfile.new()
			if value.is_empty() or profile.load_ron(value) != OK:
				return "takes the path of a valid RON profile."
			set(option, profile)
		"red_loses", "blue_loses":
			if value not in ["leaders", "privates"]:
				return "takes `leaders` or `privates`."
			set(option, value)
		_:
			return "is not an option of the battle runner."
	return ""
