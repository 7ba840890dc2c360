class_name SquadAIBodySounds3D
extends Node3D
## A rigged body's steps, shots and reloads. A step sounds as a foot bone comes down.

## A foot is off the ground once it is this far above its height at rest, in metres.
const _LIFTED: float = 0.06
const _PLANTED: float = 0.025

## The bones whose landing makes a step.
@export var foot_bones: PackedStringArray = ["LeftFoot", "RightFoot"]

var _skeleton: Skeleton3D
var _lifted: Dictionary[String, bool] = {}

@onready var _body: SquadAIBody3D = get_parent()
@onready var _step: AudioStreamPlayer3D = $Step


func _ready() -> void:
	await _body.ready
	_skeleton = _body.find_children("*", "Skeleton3D", true, false).pop_front()
	_body.weapon.fired.connect(SquadAISound.play.bind($Shot))
	if _body.agent != null and SquadAIAgent.is_rank(_body.agent):
		_body.agent.reloading_changed.connect(_on_reloading_changed)


func _process(_delta: float) -> void:
	if not is_instance_valid(_skeleton) or not _body.is_moving():
		return
	for foot: String in foot_bones:
		var lift: float = _lift_of(_skeleton.find_bone(foot))
		if lift < _PLANTED and _lifted.get(foot, false):
			_step.volume_db = -24.0 if _body.crouching else -16.0 + _body.velocity.length() * 1.6
			_step.pitch_scale = randf_range(0.9, 1.1)
			SquadAISound.play(_step)
		if lift < _PLANTED or lift > _LIFTED:
			_lifted[foot] = lift > _LIFTED


func _lift_of(bone: int) -> float:
	if bone < 0:
		return 0.0
	var rest: Vector3 = _skeleton.get_bone_global_rest(bone).origin
	return (_skeleton.global_basis * (_skeleton.get_bone_global_pose(bone).origin - rest)).y


func _on_reloading_changed(reloading: bool) -> void:
	if reloading:
		SquadAISound.play($Reload)
