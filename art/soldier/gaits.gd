extends RefCounted
## Poses of the legs. A planted foot moves exactly against the ground, so it does not slide.

const Anatomy: GDScript = preload("anatomy.gd")

## Every gait has this period, so that any two can be blended in step.
const PERIOD: float = 0.8
## Speed, share of the period on the ground, lift of the foot, height of the hips, and stoop.
const GAITS: Dictionary[String, Array] = {
	"walk": [1.8, 0.54, 0.1, 0.945, 0.04],
	"run": [4.5, 0.26, 0.3, 0.89, 0.2],
	"sprint": [6.5, 0.19, 0.38, 0.87, 0.3],
	"sneak": [1.5, 0.56, 0.08, 0.58, 0.8],
	"scurry": [4.5, 0.28, 0.16, 0.7, 0.75],
}
## Clockwise from ahead, with how far he turns his hips to go that way.
const DIRECTIONS: Dictionary[String, float] = {
	"n": 0.0, "ne": -0.55, "e": -0.95, "se": 0.55, "s": 0.0, "sw": -0.55, "w": 0.95, "nw": 0.55
}
## Radians a second of the turn on the spot.
const TURN_RATE: float = 2.2
## From the ankle to the ball of the foot.
const _SOLE: float = 0.15


## To his right and ahead, as a blend space has it.
static func velocity_of(gait: String, direction: String) -> Vector2:
	var angle: float = DIRECTIONS.keys().find(direction) * TAU / 8.0
	return Vector2(sin(angle), cos(angle)) * GAITS[gait][0]


static func standing(phase: float) -> Dictionary:
	var pose: Dictionary = _trunk(Vector3(sin(phase * TAU) * 0.008, 0.945, 0), 0.02, 0.0)
	pose["chest"].x += sin(phase * TAU * 2.0) * 0.012
	for side: String in Anatomy.SIDES:
		var out: float = Anatomy.SIDES[side]
		pose[side + "Foot"] = Vector3(out * 0.13, Anatomy.ANKLE, out * 0.03)
		pose[side + "Toes"] = Vector3(0, out * 0.15, 0)
		pose[side + "Hand"] = Vector3(out * 0.27, -0.41, 0.04)
	return pose


static func squatting(phase: float) -> Dictionary:
	var pose: Dictionary = standing(phase)
	pose.merge(_trunk(Vector3(0, 0.36 + sin(phase * TAU) * 0.004, -0.16), 0.7, 0.0), true)
	pose["LeftFoot"] = Vector3(0.17, Anatomy.ANKLE, 0.12)
	pose["RightFoot"] = Vector3(-0.15, Anatomy.ANKLE + 0.09, -0.22)
	pose["RightToes"] = Vector3(0.7, -0.15, 0)
	return pose


static func moving(phase: float, gait: String, direction: String) -> Dictionary:
	var figures: Array = GAITS[gait]
	var plan: Vector2 = velocity_of(gait, direction)
	var velocity := Vector3(-plan.x, 0, plan.y)
	var twist: float = DIRECTIONS[direction]
	var ahead: float = velocity.normalized().z
	# A walker is highest over his planted foot, and a runner lowest.
	var bob: float = cos(phase * TAU * 2.0) * (0.012 if figures[1] > 0.5 else -0.03)
	var stoop: float = figures[4] * (1.0 if figures[4] > 0.5 else ahead)
	var hips := Vector3(cos(phase * TAU) * 0.015, figures[3] + bob, -maxf(stoop, 0.0) * 0.12)
	var pose: Dictionary = _trunk(hips, stoop, twist + sin(phase * TAU) * 0.1 * ahead)
	for side: String in Anatomy.SIDES:
		var out: float = Anatomy.SIDES[side]
		var own: float = phase + (0.5 if out < 0.0 else 0.0)
		var step: Vector3 = _step(own, figures[1])
		var roll: float = step.z * (0.6 if ahead > -0.1 else 0.25)
		var base: Vector3 = Vector3(out * 0.1, 0, (1.0 - cos(roll)) * _SOLE).rotated(
			Vector3.UP, twist
		)
		var rise: float = Anatomy.ANKLE + step.y * figures[2] + sin(roll) * _SOLE
		var trail: Vector3 = velocity.normalized() * 0.06 * maxf(ahead, 0.0)
		pose[side + "Foot"] = base + velocity * step.x + Vector3.UP * rise - trail
		pose[side + "Toes"] = Vector3(roll, twist + out * 0.05, 0)
		pose[side + "Hand"] = _swinging_hand(out, sin(own * TAU) * ahead, figures[0])
		_keep_in_reach(pose, side)
	return pose


## [param way] is 1 to his left and -1 to his right.
static func turning(phase: float, way: float) -> Dictionary:
	var pose: Dictionary = standing(0.0)
	for side: String in Anatomy.SIDES:
		var step: Vector3 = _step(phase + (0.5 if side == "Right" else 0.0), 0.55)
		var angle: float = step.x * TURN_RATE * way
		pose[side + "Foot"] = (
			pose[side + "Foot"].rotated(Vector3.UP, angle) + Vector3.UP * step.y * 0.07
		)
		pose[side + "Toes"].y += angle
	return pose


## One cycle rises 1.2 m, which is four rungs.
static func climbing(phase: float) -> Dictionary:
	var pose: Dictionary = _trunk(Vector3(0, 0.92, -0.04), 0.1, 0.0)
	pose["head"] = Vector3(-0.35, 0, 0)
	for side: String in Anatomy.SIDES:
		var out: float = Anatomy.SIDES[side]
		var own: float = fposmod(phase + (0.5 if out < 0.0 else 0.0), 1.0)
		var height: float = absf(own * 2.0 - 1.0)
		var clear: float = maxf(-sin(own * TAU), 0.0) * 0.1
		pose[side + "Foot"] = Vector3(out * 0.14, 0.12 + height * 0.6, 0.25 - clear)
		pose[side + "Toes"] = Vector3.ZERO
		pose[side + "Hand"] = Vector3(out * 0.24, 0.65 - height * 0.6, 0.36)
	return pose


## A foot's lead in seconds of travel, its lift from 0 to 1, and how far its heel is raised.
static func _step(phase: float, duty: float) -> Vector3:
	var since_landing: float = fposmod(phase + duty / 2.0, 1.0)
	var half: float = duty * PERIOD / 2.0
	if since_landing < duty:
		var stance: float = since_landing / duty
		return Vector3(lerpf(half, -half, stance), 0.0, smoothstep(0.6, 1.0, stance))
	var swing: float = (since_landing - duty) / (1.0 - duty)
	var follow_through: float = 0.075 * PERIOD
	var lead: float = bezier_interpolate(
		-half, -half - follow_through, half + follow_through, half, swing
	)
	var heel: float = (1.0 - smoothstep(0.25, 0.85, swing)) * (1.0 + sin(swing * PI) * (1.0 - duty))
	return Vector3(lead, sin(PI * pow(swing, 0.8)), heel)


static func _trunk(hips: Vector3, stoop: float, twist: float) -> Dictionary:
	var pelvis: Basis = Basis.from_euler(Vector3(stoop * 0.7, twist, 0))
	var spine: Basis = Basis.from_euler(Vector3(stoop * 1.1, twist * 0.45, 0))
	var chest: Basis = Basis.from_euler(Vector3(stoop * 0.8, 0, 0))
	return {
		"hips": hips,
		"pelvis": pelvis.get_euler(),
		"spine": (pelvis.inverse() * spine).get_euler(),
		"chest": (spine.inverse() * chest).get_euler(),
		"head": Vector3(-stoop * 0.7, 0, 0),
	}


static func _swinging_hand(out: float, swing: float, speed: float) -> Vector3:
	if speed < 2.0:
		return Vector3(out * 0.27, -0.39 + maxf(swing, 0.0) * 0.04, 0.04 + swing * 0.19)
	return Vector3(out * (0.25 - swing * 0.05), -0.14 + swing * 0.1, 0.14 + swing * 0.2)


## Lowers the hips until the leg reaches a foot that is on or near the ground.
static func _keep_in_reach(pose: Dictionary, side: String) -> void:
	var foot: Vector3 = pose[side + "Foot"]
	var socket: Vector3 = Basis.from_euler(pose["pelvis"]) * Anatomy.offset_of(side + "UpperLeg")
	var apart: float = minf((foot - pose["hips"] - socket).slide(Vector3.UP).length(), 0.45)
	var highest: float = foot.y + sqrt(pow(Anatomy.THIGH * 1.99, 2.0) - apart * apart) - socket.y
	pose["hips"].y = minf(pose["hips"].y, highest)
