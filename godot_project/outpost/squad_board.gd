extends Control
## One row for the commander and one for each squad: who is left, and what they are doing.

const ROW_HEIGHT: float = 18.0
## By state, the least urgent first.
const DOINGS: Dictionary[int, String] = {
	Private.STATE_DEAD: "dead",
	Private.STATE_PATROL: "on patrol",
	Private.STATE_OBJECTIVE: "on orders",
	Private.STATE_INVESTIGATE: "checking",
	Private.STATE_SEARCH: "searching",
	Private.STATE_ENGAGE: "closing in",
	Private.STATE_ATTACK: "attacking",
}

@export var commander: Commander

var _rows: Array[Array] = []


func _ready() -> void:
	_rows.append([commander])
	for leader: Node in commander.get_children().filter(SquadAIAgent.is_rank):
		_rows.append([leader] + leader.get_children().filter(SquadAIAgent.is_rank))
	custom_minimum_size.y = _rows.size() * ROW_HEIGHT


func _process(_delta: float) -> void:
	if Sample.should_redraw():
		queue_redraw()


func _draw() -> void:
	for row: int in _rows.size():
		_draw_row(_rows[row], (row + 0.75) * ROW_HEIGHT)


func _draw_row(men: Array, baseline: float) -> void:
	var font: Font = get_theme_default_font()
	var color: Color = Roster.color_of(men[0])
	var urgency: int = 0
	var suspicion: int = Private.SUSPICION_NONE
	for index: int in men.size():
		var man: Node = men[index]
		urgency = maxi(urgency, DOINGS.keys().find(man.get_state()))
		suspicion = maxi(suspicion, man.get_suspicion())
		var pip := Vector2(84.0 + index * 12.0, baseline - 4.5)
		var alive: bool = Roster.is_alive(man)
		draw_circle(pip, 3.5, color if alive else Color(color, 0.2), true, -1.0, true)
	var title: String = men[0].callsign.get_slice(" ", 0)
	draw_string(font, Vector2(0.0, baseline), title, HORIZONTAL_ALIGNMENT_LEFT, -1.0, 13, color)
	var doing: String = DOINGS.values()[urgency]
	if urgency == 1 and not Roster.is_alive(commander):
		doing = "cut off"
	var tone: Color = [Palette.QUIET, Palette.CAUTION, Palette.DANGER][suspicion]
	draw_string(font, Vector2(0.0, baseline), doing, HORIZONTAL_ALIGNMENT_RIGHT, size.x, 13, tone)
