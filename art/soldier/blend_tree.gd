extends RefCounted
## The soldier's AnimationTree. Its nodes have the names that a SquadAIAnimator looks for.

const Gaits: GDScript = preload("gaits.gd")

const ARMS: Array[String] = [
	"LeftUpperArm", "LeftLowerArm", "RightUpperArm", "RightLowerArm", "Rifle"
]
const _SPACING: Vector2 = Vector2(220, 190)

var _tree := AnimationNodeBlendTree.new()
## The node that the next layer goes on top of.
var _top: String
var _column: int = 0


func build() -> AnimationNodeBlendTree:
	var standing: AnimationNodeBlendSpace2D = _locomotion(_on_the_spot(), ["walk", "run"])
	standing.add_blend_point(_clip("sprint_n"), Gaits.velocity_of("sprint", "n"))
	_top = _add("StandMove", standing, 0)
	_layer(
		"Crouch",
		AnimationNodeBlend2.new(),
		[_add("CrouchMove", _locomotion(_clip("crouch"), ["sneak", "scurry"]), 1)]
	)
	_layer("Armed", AnimationNodeBlend2.new(), [_carriage()], ARMS)
	var lean: Array[String] = [_source("lean_left", 1), _top, _source("lean_right", 2)]
	_top = _join("Lean", AnimationNodeAdd3.new(), lean, 0)
	_one_shot("Fire", 0.03, ARMS)
	for title: String in ["Strike", "Reload", "Throw"]:
		_one_shot(title, 0.12, ARMS)
	for title: String in ["Work", "Tend", "Rest"]:
		_pose(title, ARMS)
	_pose("Stunned", ARMS + ["Spine", "Head"])
	var climbing: String = _join(
		"ClimbRate", AnimationNodeTimeScale.new(), [_source("climb", 2)], 1
	)
	_layer("Climb", AnimationNodeBlend2.new(), [climbing])
	_pose("Surrender")
	for title: String in ["Hit", "Stun"]:
		_one_shot(title, 0.02).mix_mode = AnimationNodeOneShot.MIX_MODE_ADD
	_pose("Down")
	_one_shot("Death", 0.15)
	_tree.set_node_position("output", Vector2(_column + 1, 0) * _SPACING)
	_tree.connect_node("output", 0, _top)
	return _tree


func _locomotion(still: AnimationRootNode, gaits: Array[String]) -> AnimationNodeBlendSpace2D:
	var space := AnimationNodeBlendSpace2D.new()
	space.max_space = Vector2(7, 7)
	space.min_space = Vector2(-7, -7)
	space.sync = true
	space.add_blend_point(still, Vector2.ZERO)
	for gait: String in gaits:
		for direction: String in Gaits.DIRECTIONS:
			space.add_blend_point(_clip(gait + "_" + direction), Gaits.velocity_of(gait, direction))
	return space


func _on_the_spot() -> AnimationNodeBlendTree:
	var turn := AnimationNodeBlendSpace1D.new()
	turn.max_space = Gaits.TURN_RATE
	turn.min_space = -Gaits.TURN_RATE
	turn.sync = true
	turn.add_blend_point(_clip("turn_left"), -Gaits.TURN_RATE)
	turn.add_blend_point(_clip("idle"), 0.0)
	turn.add_blend_point(_clip("turn_right"), Gaits.TURN_RATE)
	# A blend point has no name, so the space goes in a tree to get one.
	var holder := AnimationNodeBlendTree.new()
	holder.add_node("Turn", turn)
	holder.connect_node("output", 0, "Turn")
	return holder


func _carriage() -> String:
	var lowered: Array[String] = [_source("carry", 2), _source("ready", 3)]
	var alertness: String = _join("Alertness", AnimationNodeBlend2.new(), lowered, 2)
	return _join("Aim", AnimationNodeBlend2.new(), [alertness, _source("aim", 3)], 1)


func _pose(title: String, bones: Array = []) -> void:
	_layer(title, AnimationNodeBlend2.new(), [_source(title.to_lower(), 1)], bones)


func _one_shot(title: String, fade_in: float, bones: Array = []) -> AnimationNodeOneShot:
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = fade_in
	shot.fadeout_time = 0.15
	_layer(title, shot, [_source(title.to_lower(), 1)], bones)
	return shot


func _layer(
	title: String, mixer: AnimationNodeSync, over: Array[String], bones: Array = []
) -> void:
	# Keeps the gaits in step while they are not shown.
	mixer.sync = title == "Crouch"
	mixer.filter_enabled = not bones.is_empty()
	for bone: String in bones:
		mixer.set_filter_path("Skeleton3D:" + bone, true)
	_top = _join(title, mixer, [_top] + over, 0)


func _join(title: String, mixer: AnimationNode, inputs: Array, row: int) -> String:
	_column += 1
	_add(title, mixer, row)
	for port: int in inputs.size():
		_tree.connect_node(title, port, inputs[port])
	return title


func _source(clip: String, row: int) -> String:
	return _add(clip + " clip", _clip(clip), row)


func _add(title: String, node: AnimationNode, row: int) -> String:
	_tree.add_node(title, node, Vector2(_column, row) * _SPACING)
	return title


static func _clip(title: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = title
	return node
