extends RefCounted
## The soldier's bones, and how a pose turns them. He faces +Z, so +X is his left.
##
## A pose is a dictionary of vectors. Feet and hips are in his own space, hands and rifle in that
## of his chest, and the rest are Euler angles.

## Each bone's parent, and where it is when he stands with his arms down.
const BONES: Dictionary[String, Array] = {
	"Root": ["", Vector3.ZERO],
	"Hips": ["Root", Vector3(0, 0.96, 0)],
	"Spine": ["Hips", Vector3(0, 1.08, 0)],
	"Chest": ["Spine", Vector3(0, 1.26, 0)],
	"Head": ["Chest", Vector3(0, 1.56, 0)],
	"Rifle": ["Chest", Vector3(0, 1.26, 0.4)],
	"LeftUpperArm": ["Chest", Vector3(0.215, 1.44, 0)],
	"LeftLowerArm": ["LeftUpperArm", Vector3(0.215, 1.15, 0)],
	"RightUpperArm": ["Chest", Vector3(-0.215, 1.44, 0)],
	"RightLowerArm": ["RightUpperArm", Vector3(-0.215, 1.15, 0)],
	"LeftUpperLeg": ["Hips", Vector3(0.1, 0.93, 0)],
	"LeftLowerLeg": ["LeftUpperLeg", Vector3(0.1, 0.51, 0)],
	"LeftFoot": ["LeftLowerLeg", Vector3(0.1, 0.09, 0)],
	"RightUpperLeg": ["Hips", Vector3(-0.1, 0.93, 0)],
	"RightLowerLeg": ["RightUpperLeg", Vector3(-0.1, 0.51, 0)],
	"RightFoot": ["RightLowerLeg", Vector3(-0.1, 0.09, 0)],
}
const SIDES: Dictionary[String, float] = {"Left": 1.0, "Right": -1.0}
const ANKLE: float = 0.09
const THIGH: float = 0.42
const UPPER_ARM: float = 0.29
## To the middle of the fist.
const FOREARM: float = 0.32


static func skeleton() -> Skeleton3D:
	var made := Skeleton3D.new()
	made.name = "Skeleton3D"
	for bone: String in BONES:
		var index: int = made.add_bone(bone)
		made.set_bone_parent(index, made.find_bone(BONES[bone][0]))
		made.set_bone_rest(index, Transform3D(Basis.IDENTITY, offset_of(bone)))
	made.reset_bone_poses()
	return made


static func offset_of(bone: String) -> Vector3:
	return BONES[bone][1] - BONES.get(BONES[bone][0], BONES["Root"])[1]


## Each bone's rotation from its parent. A pose may leave out the legs or the arms.
static func rotations(pose: Dictionary) -> Dictionary[String, Basis]:
	var turns: Dictionary[String, Basis] = {}
	var plain: Dictionary[String, String] = {
		"pelvis": "Hips", "spine": "Spine", "chest": "Chest", "head": "Head", "barrel": "Rifle"
	}
	for part: String in plain:
		if pose.has(part):
			turns[plain[part]] = Basis.from_euler(pose[part])
	for side: String in SIDES:
		if pose.has(side + "Foot"):
			_place_leg(pose, side, turns)
		if pose.has(side + "Hand"):
			var reach: Vector3 = pose[side + "Hand"] - offset_of(side + "UpperArm")
			var elbow := Vector3(SIDES[side] * 0.5, -0.6, -0.6)
			var arm: Array[Basis] = _limb(reach, UPPER_ARM, FOREARM, elbow, -1.0)
			turns[side + "UpperArm"] = arm[0]
			turns[side + "LowerArm"] = arm[0].inverse() * arm[1]
	return turns


static func _place_leg(pose: Dictionary, side: String, turns: Dictionary[String, Basis]) -> void:
	var pelvis: Basis = turns["Hips"]
	var foot: Basis = Basis.from_euler(pose[side + "Toes"])
	var reach: Vector3 = pose[side + "Foot"] - pose["hips"] - pelvis * offset_of(side + "UpperLeg")
	var knee: Vector3 = reach.cross(pelvis.x + foot.x)
	var leg: Array[Basis] = _limb(reach, THIGH, THIGH, knee, 1.0)
	turns[side + "UpperLeg"] = pelvis.inverse() * leg[0]
	turns[side + "LowerLeg"] = leg[0].inverse() * leg[1]
	turns[side + "Foot"] = leg[1].inverse() * foot


## Two bones that span [param reach], with their joint toward [param pole].
static func _limb(
	reach: Vector3, upper: float, lower: float, pole: Vector3, hinge_sign: float
) -> Array[Basis]:
	var span: float = clampf(reach.length(), 0.08, upper + lower - 0.002)
	var along: Vector3 = reach.normalized()
	var out: Vector3 = pole.slide(along).normalized()
	var to_joint: float = (upper * upper - lower * lower + span * span) / (2.0 * span)
	var joint: Vector3 = along * to_joint + out * sqrt(upper * upper - to_joint * to_joint)
	var hinge: Vector3 = out.cross(along) * hinge_sign
	var bones: Array[Basis] = []
	for up: Vector3 in [-joint.normalized(), (joint - along * span).normalized()]:
		bones.append(Basis(hinge, up, hinge.cross(up)))
	return bones
