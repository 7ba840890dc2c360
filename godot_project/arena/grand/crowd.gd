class_name Crowd
extends Node3D
## Draws a whole army, with one [Batch] for each pose of the kit's figure and one for the flags.

const FIGURE: PackedScene = preload("res://addons/squad_ai/kit/3d/figure.tscn")
const RUN_FRAMES: int = 6
## The ground covered by one cycle of the figure's legs, in metres.
const STRIDE: float = 1.85
const RUN_SPEED: float = 3.0
## Metres a second under which a man is drawn standing.
const STILL_SPEED: float = 0.3
const FLAG_SIZES: Dictionary[int, float] = {Private.RANK_LEADER: 2.5, Private.RANK_COMMANDER: 5.0}

var standing: Batch
var crouching: Batch
var running: Array[Batch] = []
var fallen: Batch
var flags: Batch

var _troopers: Array[Trooper] = []
var _last_places := PackedVector3Array()
var _metres_run := PackedFloat32Array()
var _unseen_seconds: float = 0.0


func _physics_process(delta: float) -> void:
	_unseen_seconds += delta


## Bodies move only in physics frames, so this draws at most once for each.
func _process(_delta: float) -> void:
	if _unseen_seconds > 0.0:
		_redraw(STILL_SPEED * _unseen_seconds)
		_unseen_seconds = 0.0


func dress(troopers: Array[Trooper], uniform: Color, marking: Color) -> void:
	_troopers = troopers
	for trooper: Trooper in troopers:
		_last_places.append(trooper.global_position)
		# Out of step with each other.
		_metres_run.append(randf() * STRIDE)
	var figure: SquadAIFigure3D = FIGURE.instantiate()
	add_child(figure)
	figure.top_level = true
	figure.transform = Transform3D.IDENTITY
	figure.paint(uniform, marking)
	_cast_poses(figure)
	figure.paint(uniform.lerp(Color.DIM_GRAY, 0.5), uniform.lerp(Color.DIM_GRAY, 0.3))
	figure.transform = Transform3D(Basis(Vector3.BACK, PI / 2.0), Vector3(0.9, 0.15, 0.0))
	fallen = _cast(figure)
	figure.free()
	_redraw(INF)


func _cast_poses(figure: SquadAIFigure3D) -> void:
	standing = _cast(figure)
	figure.animate(0.0, true, 1.0)
	crouching = _cast(figure)
	figure.animate(RUN_SPEED, false, 1.0)
	for frame: int in RUN_FRAMES:
		figure.animate(RUN_SPEED, false, STRIDE / RUN_SPEED / RUN_FRAMES)
		running.append(_cast(figure))
	var aerial: Node3D = figure.get_node("Hips/Torso/Aerial")
	aerial.show()
	# Its foot at the origin, and its pennant streaming behind.
	aerial.global_transform = Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(0.0, 0.4, 0.0))
	flags = _cast(aerial)
	aerial.hide()


func _cast(model: Node3D) -> Batch:
	var batch := Batch.new(MeshMerger.merge(model))
	add_child(batch)
	return batch


func _redraw(least_step: float) -> void:
	for index: int in _troopers.size():
		var trooper: Trooper = _troopers[index]
		var at: Transform3D = trooper.global_transform
		if trooper.health <= 0.0:
			fallen.add(at)
			continue
		var step: float = at.origin.distance_to(_last_places[index])
		_last_places[index] = at.origin
		_metres_run[index] += step
		if trooper.crouching:
			crouching.add(at)
		elif step < least_step:
			standing.add(at)
		else:
			running[int(_metres_run[index] / STRIDE * RUN_FRAMES) % RUN_FRAMES].add(at)
		if trooper.rank in FLAG_SIZES:
			var on_his_back: Transform3D = at.translated_local(Vector3(0.0, 0.8, 0.3))
			flags.add(on_his_back.scaled_local(Vector3.ONE * FLAG_SIZES[trooper.rank]))
	for batch: Batch in get_children():
		batch.submit()
