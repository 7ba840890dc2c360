# physics: jolt, 2d
extends SquadAIStory
## How ranks find their bodies and superiors, and what they inherit.

const OVERRIDING_SCRIPT := """extends Private
var goal
func _enter_tree(): pass
func _ready(): order_goto(goal)
"""


func test_the_tree_alone_wires_a_command():
	level.field()
	var commander := level.headquarters()
	var leader := SquadLeader.new()
	var with_child_body := Private.new()
	var inside_a_body := Private.new()
	commander.add_child(leader)
	leader.add_child(with_child_body)
	var bodies := [leader, with_child_body, leader].map(
		func(parent):
			return level.add(level.character(), Vector2(parent.get_child_count(), 0), EAST, parent)
	)
	bodies[2].add_child(inside_a_body)
	await frames(3)

	assert_eq(commander.get_driven_body(), null)
	assert_eq([leader, with_child_body, inside_a_body].map(level.body), bodies)
	assert_eq(commander.get_subordinates(), [leader])
	assert_eq(leader.get_subordinates(), [with_child_body, inside_a_body])
	assert_eq(inside_a_body.get_acting_superior(), leader)
	assert_eq(inside_a_body.get_squad_leader(), leader)
	assert_eq(
		[commander.get_rank(), leader.get_rank(), inside_a_body.get_rank()],
		[Private.RANK_COMMANDER, Private.RANK_LEADER, Private.RANK_PRIVATE]
	)


func test_a_superior_may_be_a_body_and_may_come_later():
	level.field()
	var leader := SquadLeader.new()
	leader.faction = &"raiders"
	var leader_body := level.character()
	leader_body.add_child(leader)
	var man := level.private(Vector2.ZERO, EAST, leader_body)
	await seconds(0.5)
	assert_eq(man.get_acting_superior(), null)

	level.add(leader_body, Vector2(2, 0))
	await frames(3)
	assert_eq(man.get_acting_superior(), leader)
	assert_eq(man.get_effective_faction(), &"raiders")


func test_faction_and_profile_are_inherited_and_follow_edits():
	level.field()
	var commander := level.headquarters()
	commander.faction = &"blue"
	commander.difficulty = Commander.DIFFICULTY_HARD
	var men := level.squad(Vector2.ZERO, 3, EAST, commander)
	men[2].profile = profile({"sight_range": 7.0})
	var hard := SquadAIProfile.preset("hard").to_ron()
	assert_eq(men[1].get_effective_faction(), &"blue", "before the first frame")
	assert_eq(men[1].get_effective_profile().to_ron(), hard, "before the first frame")
	await frames(3)
	assert_eq(men[2].get_effective_profile(), men[2].profile)

	level.intruder(Vector2(8, 0)).faction = &"blue"
	await assert_throughout(all_in(men, Private.STATE_PATROL), 2, "he is one of their own")
	commander.faction = &"red"
	await assert_eventually(all_in([men[1]], Private.STATE_ATTACK), 3, "the whole command turned")
	assert_eq(men[1].profile, null, "inheriting writes nothing")


func test_rewiring_at_run_time_moves_a_man_between_squads():
	level.field()
	var first := level.squad(Vector2(-8, 0), 2)
	var second := level.squad(Vector2(8, 0), 1)
	second[0].patrol_route = level.route([Vector2(8, 0), Vector2(10, 0)])
	await frames(3)
	first[1].superior = second[0]
	await assert_eventually(all_near([first[1]], second[0], 4), 15, "he joins his new leader")
	assert_eq(first[0].get_subordinates(), [])
	assert_eq(second[0].get_subordinates(), [first[1]])


func test_orders_given_in_ready_or_before_are_carried_out():
	level.field()
	var script := GDScript.new()
	script.source_code = OVERRIDING_SCRIPT
	script.reload()
	var scripted: Private = script.new()
	scripted.goal = level.point(Vector2(6, -5))
	level.enlist(scripted, Vector2(0, -5))
	var early := Private.new()
	early.order_goto(level.point(Vector2(6, 5)))
	level.enlist(early, Vector2(0, 5))

	await assert_eventually(all_near([scripted], Vector2(6, -5), 1), 5)
	await assert_eventually(all_near([early], Vector2(6, 5), 1), 5)


func test_editing_a_shared_profile_takes_effect_at_once():
	level.field()
	var shared := profile({"sight_range": 3.0})
	var men := [level.private(Vector2(0, -3)), level.private(Vector2(0, 3))]
	for man in men:
		man.profile = shared
	level.intruder(Vector2(10, 0))
	await assert_throughout(all_in(men, Private.STATE_PATROL), 2)
	shared.sight_range = 30.0
	await assert_eventually(all_in(men, Private.STATE_ATTACK), 3)
