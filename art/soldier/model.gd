extends RefCounted
## The soldier's meshes. What an outfit may leave off is a mesh of its own.

const Anatomy: GDScript = preload("anatomy.gd")
const Sculptor: GDScript = preload("sculptor.gd")


static func dress(skeleton: Skeleton3D) -> void:
	var clay: Sculptor = Sculptor.new()
	clay.material = "Uniform"
	_clothes(clay)
	clay.material = "Skin"
	_flesh(clay)
	clay.attach(skeleton, "Body")

	clay.material = "Webbing"
	_webbing(clay)
	clay.material = "Marking"
	clay.box("Chest", Vector3(0, 1.39, -0.243), Vector3(0.2, 0.04, 0.01))
	for side: String in Anatomy.SIDES:
		var bone: String = side + "UpperArm"
		clay.tube(
			Anatomy.SIDES[side] * 0.215,
			[[1.3, 0.064, 0.069, 0, bone], [1.35, 0.068, 0.073, 0, bone]]
		)
	clay.attach(skeleton, "Webbing")

	clay.material = "Uniform"
	clay.tube(
		0,
		_skull(
			[[1.695, 0.122, 0.138], [1.72, 0.115, 0.128], [1.78, 0.1, 0.112], [1.82, 0.055, 0.06]]
		)
	)
	clay.box("Head", Vector3(0, 1.67, -0.055), Vector3(0.215, 0.07, 0.13))
	clay.material = "Marking"
	clay.tube(0, _skull([[1.72, 0.118, 0.131], [1.74, 0.113, 0.126]]))
	clay.attach(skeleton, "Helmet")

	clay.tube(
		0,
		_skull(
			[[1.72, 0.098, 0.112], [1.76, 0.102, 0.116], [1.8, 0.13, 0.145], [1.815, 0.11, 0.12]]
		)
	)
	clay.material = "Leather"
	clay.box("Head", Vector3(0, 1.72, 0.13), Vector3(0.15, 0.012, 0.08), 0.25)
	clay.attach(skeleton, "Cap")

	clay.box("Chest", Vector3(0.1, 1.72, -0.2), Vector3(0.012, 0.6, 0.012))
	clay.attach(skeleton, "Aerial")
	clay.material = "Steel"
	_rifle(clay)
	clay.attach(skeleton, "Weapon")

	clay.material = "Flame"
	clay.box("Rifle", Vector3(0, 1.33, 1.06), Vector3(0.045, 0.045, 0.24))
	clay.box("Rifle", Vector3(0, 1.33, 1.0), Vector3(0.02, 0.11, 0.11), PI / 4.0)
	clay.box("Rifle", Vector3(0, 1.33, 0.98), Vector3(0.16, 0.02, 0.04))
	clay.attach(skeleton, "MuzzleFlash")


static func _clothes(clay: Sculptor) -> void:
	(
		clay
		. tube(
			0,
			[
				[0.85, 0.13, 0.09, 0, "Hips"],
				[0.93, 0.185, 0.12, 0, "Hips"],
				[1.06, 0.162, 0.112, 0, "Hips", "Spine"],
				[1.22, 0.175, 0.12, 0.005, "Spine", "Chest"],
				[1.4, 0.2, 0.125, 0.005, "Chest"],
				[1.48, 0.18, 0.095, 0, "Chest"],
				[1.52, 0.075, 0.072, 0, "Chest"],
				[1.55, 0.07, 0.07, 0, "Chest"],
			]
		)
	)
	for side: String in Anatomy.SIDES:
		var upper: String = side + "UpperArm"
		var lower: String = side + "LowerArm"
		(
			clay
			. tube(
				Anatomy.SIDES[side] * 0.215,
				[
					[0.89, 0.04, 0.042, 0, lower],
					[1.07, 0.052, 0.055, 0, lower],
					[1.15, 0.056, 0.06, 0, lower, upper],
					[1.22, 0.056, 0.06, 0, upper],
					[1.43, 0.068, 0.072, 0, upper],
					[1.495, 0.04, 0.045, 0, upper],
				]
			)
		)
		upper = side + "UpperLeg"
		lower = side + "LowerLeg"
		(
			clay
			. tube(
				Anatomy.SIDES[side] * 0.1,
				[
					[0.23, 0.06, 0.066, 0, lower],
					[0.42, 0.072, 0.08, -0.005, lower],
					[0.51, 0.074, 0.085, 0.005, lower, upper],
					[0.6, 0.08, 0.088, 0.005, upper],
					[0.84, 0.096, 0.108, 0, upper],
					[0.97, 0.08, 0.1, 0, upper, "Hips"],
				]
			)
		)


static func _flesh(clay: Sculptor) -> void:
	clay.tube(
		0,
		_skull(
			[
				[1.5, 0.05, 0.05],
				[1.57, 0.052, 0.056],
				[1.585, 0.068, 0.088],
				[1.66, 0.086, 0.1],
				[1.72, 0.088, 0.1]
			]
		)
	)
	clay.box("Head", Vector3(0, 1.648, 0.104), Vector3(0.024, 0.042, 0.028), -0.35)
	for side: String in Anatomy.SIDES:
		var hand: String = side + "LowerArm"
		clay.tube(
			Anatomy.SIDES[side] * 0.215,
			[
				[0.78, 0.022, 0.03, 0, hand],
				[0.83, 0.036, 0.048, 0, hand],
				[0.9, 0.028, 0.032, 0, hand]
			]
		)
	clay.material = "Leather"
	clay.tube(0, _skull([[1.715, 0.093, 0.105], [1.76, 0.082, 0.094], [1.79, 0.045, 0.055]]))
	clay.box("Head", Vector3(0, 1.675, -0.06), Vector3(0.15, 0.1, 0.085))
	clay.box("Head", Vector3(0, 1.607, 0.093), Vector3(0.04, 0.006, 0.008))
	clay.tube(0, [[1.0, 0.178, 0.122, 0, "Hips"], [1.045, 0.171, 0.119, 0, "Hips"]])
	for side: String in Anatomy.SIDES:
		var out: float = Anatomy.SIDES[side]
		var foot: String = side + "Foot"
		clay.box("Head", Vector3(out * 0.037, 1.675, 0.096), Vector3(0.026, 0.013, 0.012))
		(
			clay
			. tube(
				out * 0.1,
				[
					[0.0, 0.058, 0.14, 0.055, foot],
					[0.055, 0.058, 0.135, 0.052, foot],
					[0.115, 0.053, 0.07, 0, foot, side + "LowerLeg"],
					[0.26, 0.058, 0.064, 0, side + "LowerLeg"],
				]
			)
		)


static func _webbing(clay: Sculptor) -> void:
	(
		clay
		. tube(
			0,
			[
				[1.09, 0.178, 0.132, 0, "Spine"],
				[1.22, 0.188, 0.142, 0.005, "Spine", "Chest"],
				[1.41, 0.18, 0.145, 0.005, "Chest"],
				[1.5, 0.14, 0.1, 0, "Chest"],
			]
		)
	)
	clay.box("Chest", Vector3(0, 1.31, -0.18), Vector3(0.26, 0.3, 0.12))
	clay.material = "Leather"
	for x: float in [-0.09, 0.0, 0.09]:
		clay.box("Spine", Vector3(x, 1.16, 0.14), Vector3(0.075, 0.12, 0.05))
	for side: String in Anatomy.SIDES:
		var out: float = Anatomy.SIDES[side]
		clay.box(side + "LowerLeg", Vector3(out * 0.1, 0.485, 0.078), Vector3(0.095, 0.11, 0.035))
		clay.box(side + "UpperLeg", Vector3(out * 0.195, 0.74, 0), Vector3(0.04, 0.15, 0.11))


## Its grip is at its bone.
static func _rifle(clay: Sculptor) -> void:
	var grip: Vector3 = Anatomy.BONES["Rifle"][1]
	var parts: Array[Array] = [
		[Vector3(0, 0.06, 0.05), Vector3(0.042, 0.07, 0.26), 0.0],
		[Vector3(0, 0.06, 0.27), Vector3(0.048, 0.055, 0.2), 0.0],
		[Vector3(0, 0.07, 0.45), Vector3(0.02, 0.02, 0.18), 0.0],
		[Vector3(0, 0.045, -0.15), Vector3(0.036, 0.085, 0.16), -0.12],
		[Vector3(0, -0.02, -0.01), Vector3(0.03, 0.1, 0.04), 0.3],
		[Vector3(0, -0.03, 0.11), Vector3(0.028, 0.14, 0.06), -0.25],
		[Vector3(0, 0.115, 0.05), Vector3(0.03, 0.035, 0.1), 0.0],
	]
	for part: Array in parts:
		clay.box("Rifle", grip + part[0], part[1], part[2])


## Rings round the head, from their heights, half widths and half depths.
static func _skull(outline: Array) -> Array[Array]:
	var rings: Array[Array] = []
	for ring: Array in outline:
		rings.append(ring + [0.005, "Head"])
	return rings
