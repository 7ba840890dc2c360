use crate::prelude::*;

/// A guard at the origin who cannot turn from facing east or leave his place.
fn statue(w: &mut World) -> UnitId {
    let guard = w.add(private(at(0, 0)).tuned(|p| p.turn_speed_degrees = 1.0));
    w.root(guard);
    guard
}

fn time_to_be_sure(w: &mut World, guard: UnitId, intruder: BodyId) -> Option<f32> {
    w.within(20.0, |w| {
        w.belief(guard, intruder).is_some_and(|b| b.confirmed)
    })
}

fn time_to_spot(place: Vec3, visibility: f32) -> Option<f32> {
    let mut w = open_field();
    let (guard, intruder) = (statue(&mut w), w.intruder(place));
    w.edit_body(intruder, |body| body.visibility = visibility);
    time_to_be_sure(&mut w, guard, intruder)
}

#[track_caller]
fn assert_raises_nothing(w: &mut World, guard: UnitId) {
    w.throughout(20.0, |w| w.status(guard).detection == 0.0);
    assert_eq!(w.status(guard).awareness, 0.0);
    assert_eq!(w.log.of(guard).count(), 0);
}

#[test]
fn a_target_in_the_open_at_mid_range_takes_about_a_second() {
    assert_near(time_to_spot(at(10, 0), 1.0).unwrap(), 1.0, 0.35);
}

#[test]
fn a_nearer_target_is_spotted_sooner_and_one_out_of_range_never() {
    let [near, mid, far] = [3, 10, 18].map(|x| time_to_spot(at(x, 0), 1.0).unwrap());
    assert!(near < mid && mid < far, "{near}, {mid}, {far}");
    assert_eq!(time_to_spot(at(21, 0), 1.0), None);
}

#[test]
fn a_target_off_to_the_side_takes_longer_and_one_behind_is_never_seen() {
    let ahead = time_to_spot(at(7, 0), 1.0).unwrap();
    assert_less(ahead * 1.3, time_to_spot(at(3.5, 6), 1.0).unwrap());
    assert_eq!(time_to_spot(at(-5, 0), 1.0), None);
}

#[test]
fn a_target_in_shadow_takes_longer() {
    let lit = time_to_spot(at(6, 0), 1.0).unwrap();
    assert_less(lit * 1.3, time_to_spot(at(6, 0), 0.5).unwrap());
}

#[test]
fn a_target_at_visibility_zero_raises_nothing() {
    let mut w = open_field();
    let (guard, intruder) = (w.add(private(at(0, 0))), w.intruder(at(1.5, 0)));
    w.vanish(intruder);
    assert_raises_nothing(&mut w, guard);
}

#[test]
fn a_target_behind_a_wall_raises_nothing() {
    let mut w = World::new(Level::open().wall(at(1, -5), at(1.3, 5)));
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(2, 0));
    assert_raises_nothing(&mut w, guard);
}

#[test]
fn a_target_behind_low_cover_is_only_glimpsed() {
    let mut w = World::new(Level::open().low_cover(at(9, -3), at(9.5, 3)));
    let (guard, intruder) = (statue(&mut w), w.intruder(at(10, 0)));
    assert_eq!(time_to_be_sure(&mut w, guard, intruder), None);
    assert_eq!(w.belief(guard, intruder).unwrap().source, Source::Glimpse);
}

#[test]
fn a_target_crouching_behind_low_cover_raises_nothing() {
    let mut w = World::new(Level::open().low_cover(at(9, -3), at(9.5, 3)));
    let (guard, intruder) = (statue(&mut w), w.intruder(at(10, 0)));
    w.edit_body(intruder, |body| body.height = 0.9);
    assert_raises_nothing(&mut w, guard);
}

#[test]
fn soldiers_do_not_block_sight() {
    let mut w = open_field();
    let guard = statue(&mut w);
    let in_the_way = w.add(private(at(5, 0)).tuned(|p| p.sight_range = 0.0));
    w.root(in_the_way);
    let intruder = w.intruder(at(10, 0));
    assert_less(time_to_be_sure(&mut w, guard, intruder).unwrap(), 1.4);
}

#[test]
fn the_meter_passes_two_thresholds_and_the_game_can_read_it() {
    let mut w = open_field();
    let (guard, intruder) = (statue(&mut w), w.intruder(at(17, 0)));
    w.until(5.0, |w| w.status(guard).suspicion == Suspicion::Suspicious);
    assert_near(w.sim.detection_by(guard, intruder), 0.45, 0.15);
    w.until(5.0, |w| w.status(guard).suspicion == Suspicion::Alerted);
    assert_eq!(w.sim.detection_by(guard, intruder), 1.0);
    assert_eq!(w.sim.detection_of(intruder), 1.0);
    assert_eq!(w.log.states(guard), [Investigate, Attack]);
}

#[test]
fn a_flicker_below_the_first_threshold_drains_away_and_leaves_nothing() {
    let mut w = open_field();
    let (guard, intruder) = (statue(&mut w), w.intruder(at(18, 0)));
    w.until(2.0, |w| w.status(guard).detection > 0.0);
    w.teleport(intruder, FAR_AWAY);
    w.until(4.0, |w| w.status(guard).detection == 0.0);
    assert!(!stirred(&w, guard) && w.sim.contacts(guard).is_empty());
}

#[test]
fn a_target_who_flickers_in_and_out_of_view_is_gained_once() {
    let mut w = open_field();
    let guard = statue(&mut w);
    let intruder = show_intruder(&mut w, guard);
    for place in [FAR_AWAY, at(10, 0)].repeat(10) {
        w.teleport(intruder, place);
        w.run(0.5);
    }
    let gained = |event: &UnitEvent| matches!(event, UnitEvent::ContactGained(_));
    assert_eq!(w.log.times(guard, gained).len(), 1);
}

#[test]
fn an_aware_man_detects_sooner() {
    let mut w = open_field();
    let guard = statue(&mut w);
    let first = show_intruder(&mut w, guard);
    w.remove_body(first);
    let second = w.intruder(at(16, 0));
    let alert = time_to_be_sure(&mut w, guard, second).unwrap();
    assert_less(alert * 1.3, time_to_spot(at(16, 0), 1.0).unwrap());
}

#[test]
fn a_corpse_is_found_once_however_many_see_it() {
    let (mut w, base) = base();
    let victim = w.add(private(at(40, 60)));
    w.kill(victim);
    w.throughout(5.0, everyone_patrols);
    w.teleport(victim, at(8, 60));
    w.until(4.0, |w| !everyone_patrols(w));
    w.until(CALM_DOWN, everyone_patrols);
    w.run(2.0);
    w.until(CALM_DOWN, everyone_patrols);
    w.throughout(60.0, everyone_patrols);
    let found = UnitEvent::BodyFound(victim.body(&w));
    assert_eq!(
        w.log
            .of_all()
            .filter(|(.., event)| **event == found)
            .count(),
        1
    );
    assert!(w.log.states(base.bravo.leader).contains(&Search));
}

#[test]
fn a_corpse_that_the_game_has_hidden_is_not_found() {
    let mut w = open_field();
    let victim = w.add(private(at(60, 0)));
    let guard = statue(&mut w);
    w.edit_body(victim, |body| body.corpse_hidden = true);
    w.kill(victim);
    w.run(3.0);
    w.teleport(victim, at(5, 0));
    assert_raises_nothing(&mut w, guard);

    w.edit_body(victim, |body| body.corpse_hidden = false);
    w.until(3.0, |w| w.state(guard) != Patrol);
    assert_eq!(w.sim.contacts(guard)[0].source, Source::Body);
}

#[test]
fn seeing_an_alerted_ally_shares_his_observation_with_its_original_time() {
    let mut w = open_field().tuned(|p| p.shout_range = 0.0);
    let witness = w.add(private(at(0, 0)));
    let onlooker = w.add(private(at(-100, 0)));
    w.root(witness);
    let intruder = show_intruder(&mut w, witness);
    w.teleport(intruder, FAR_AWAY);
    w.run(1.0);
    w.teleport(onlooker, at(-12, 0));
    w.until(2.0, |w| w.belief(onlooker, intruder).is_some());

    let (told, seen) = (
        w.belief(onlooker, intruder).unwrap(),
        w.belief(witness, intruder).unwrap(),
    );
    assert_eq!((told.witness, told.first_hand), (Some(witness), false));
    assert_near(told.age, seen.age, 0.01);
    assert_less(0.9, told.age);
}

#[test]
fn an_alerted_ally_behind_a_wall_is_not_noticed() {
    let level = Level::open().wall(at(-6, -30), at(-5, 30));
    let mut w = World::new(level).tuned(|p| p.shout_range = 0.0);
    let (witness, other) = (w.add(private(at(0, 0))), w.add(private(at(-12, 0))));
    show_intruder(&mut w, witness);
    w.throughout(10.0, |w| w.sim.contacts(other).is_empty());
}

#[test]
fn a_man_once_sure_needs_no_second_look_until_his_meter_has_drained_well_down() {
    let time_to_see_again = |away: f32| {
        let mut w = open_field().tuned(|p| {
            (
                p.detection_time,
                p.focus_angle_degrees,
                p.peripheral_angle_degrees,
            ) = (6.0, 360.0, 360.0);
        });
        let (guard, intruder) = (w.add(private(at(0, 0))), w.intruder(at(10, 0)));
        w.root(guard);
        let sees = |w: &World| w.belief(guard, intruder).is_some_and(|it| it.visible);
        w.until(20.0, sees);
        w.teleport(intruder, FAR_AWAY);
        w.run(away);
        w.teleport(intruder, at(10, 0));
        w.until(20.0, sees)
    };
    assert_less(time_to_see_again(1.5), 0.25);
    assert_less(0.4, time_to_see_again(3.0));
}

#[test]
fn a_contact_is_lost_when_its_holder_dies() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    show_intruder(&mut w, guard);
    w.kill(guard);
    w.tick();
    let is_loss = |event: &UnitEvent| matches!(event, UnitEvent::ContactLost(_));
    assert_eq!(w.log.times(guard, is_loss).len(), 1);
}

#[test]
fn an_enemy_is_forgotten_after_the_memory_time() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, FAR_AWAY);
    let remembered = w.until(70.0, |w| w.belief(guard, intruder).is_none());
    assert_near(remembered, 60.0, 1.0);
}

#[test]
fn one_enemys_death_leaves_the_belief_in_another() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let (seen, hidden) = (show_intruder(&mut w, guard), w.intruder(FAR_AWAY));
    w.tip_off(guard, hidden);
    w.run(1.0);
    w.kill(seen);
    w.until(2.0, |w| w.belief(guard, seen).is_none());
    assert!(w.belief(guard, hidden).is_some());
}

#[test]
fn a_corpse_whose_finder_is_killed_before_he_can_tell_is_found_again() {
    let mut w = open_field();
    let victim = w.add(private(at(6, 0)));
    w.kill(victim);
    w.run(5.0);
    let corpse = UnitEvent::BodyFound(victim.body(&w));
    for _ in 0..2 {
        let finder = w.add(private(at(0, 0)));
        w.until(5.0, |w| {
            !w.log.times(finder, |event| *event == corpse).is_empty()
        });
        w.abduct(finder);
        w.run(0.2);
    }
}
