use super::*;

fn with_primary(w: &mut World, primary: Role) -> ObjectiveId {
    let primary = Some(primary);
    add_trigger(
        w,
        TriggerSpec {
            primary,
            ..keypad(0.0, 2)
        },
    )
}

fn progress(w: &World, trigger: ObjectiveId) -> f32 {
    report(w, trigger).progress
}

#[test]
fn a_holder_goes_faces_waits_and_works_in_that_order() {
    let mut w = open_field();
    let trigger = with_primary(
        &mut w,
        role(&[
            step(StepKind::GoTo, "a", 0.0),
            step(StepKind::Face, "b", 0.0),
            step(StepKind::Wait, "", 3.0),
            step(StepKind::Work, "c", 2.0),
        ]),
    );
    let raider = w.add(private(at(30, 0)).bound_for(trigger));
    w.until(6.0, |w| {
        w.distance(raider, KEYPAD + at(-4, -4)) < 1.0 && !w.is_moving(raider)
    });
    w.until(1.5, |w| w.facing(raider).dot(SOUTH) > 0.95);
    assert_near(w.until(5.0, |w| w.is_moving(raider)), 3.0, 0.6);
    w.until(8.0, |w| progress(w, trigger) > 0.0);
    assert_at(w.position(raider), KEYPAD + at(4, 4), 1.0);
    assert_near(w.until(3.0, |w| report(w, trigger).completed), 2.0, 0.3);
}

fn at_an_action() -> (World, ObjectiveId, UnitId, ObjectiveEvent) {
    let mut w = open_field();
    let hack = Step {
        action: "hack".into(),
        ..step(StepKind::Action, "a", 0.0)
    };
    let trigger = with_primary(&mut w, role(&[hack, step(StepKind::Work, "", 1.0)]));
    let [unit] = arrive(&mut w, trigger);
    let started = ObjectiveEvent::ActionStarted {
        unit,
        action: "hack".into(),
        anchor: "a".into(),
    };
    w.until(5.0, |w| times_signalled(w, &started) == 1);
    (w, trigger, unit, started)
}

#[test]
fn an_action_waits_until_the_game_says_it_is_done() {
    let (mut w, trigger, unit, started) = at_an_action();
    w.throughout(30.0, |w| !report(w, trigger).completed);
    assert_eq!(times_signalled(&w, &started), 1);
    w.sim.apply(Command::FinishAction {
        unit,
        succeeded: true,
    });
    w.until(2.0, |w| report(w, trigger).completed);
}

#[test]
fn a_failed_action_is_tried_again() {
    let (mut w, trigger, unit, started) = at_an_action();
    w.sim.apply(Command::FinishAction {
        unit,
        succeeded: false,
    });
    w.until(5.0, |w| times_signalled(w, &started) == 2);
    assert!(!report(&w, trigger).completed);
}

#[test]
fn an_action_is_cancelled_when_its_holder_dies() {
    let (mut w, _, unit, _) = at_an_action();
    w.kill(unit);
    w.run(1.0);
    let action = "hack".into();
    assert_eq!(
        times_signalled(&w, &ObjectiveEvent::ActionCancelled { unit, action }),
        1
    );
}

#[test]
fn only_the_primary_at_his_post_makes_progress() {
    let mut w = open_field();
    let mut spec = keypad(20.0, 1);
    spec.secondaries[0] = role(&[step(StepKind::Work, "a", 2.0)]);
    let trigger = add_trigger(&mut w, spec);
    let [primary, _] = arrive(&mut w, trigger);
    let before = progress(&w, trigger);
    w.run(4.0);
    assert_near(progress(&w, trigger) - before, 0.2, 0.015);

    w.teleport(primary, at(0, 0));
    w.run(0.3);
    let dragged_off = progress(&w, trigger);
    w.throughout(6.0, |w| progress(w, trigger) <= dragged_off);
    assert_eq!(
        times_signalled(&w, &ObjectiveEvent::Interrupted(primary)),
        1
    );
}

#[test]
fn a_handover_resets_progress_unless_the_trigger_keeps_it() {
    for keep_progress in [false, true] {
        let mut w = open_field();
        let trigger = add_trigger(
            &mut w,
            TriggerSpec {
                keep_progress,
                ..keypad(20.0, 1)
            },
        );
        let [primary, _] = arrive(&mut w, trigger);
        w.until(20.0, |w| progress(w, trigger) >= 0.5);
        w.kill(primary);
        w.run(0.3);
        assert_near(
            progress(&w, trigger),
            if keep_progress { 0.5 } else { 0.0 },
            0.02,
        );
        let left = w.until(30.0, |w| report(w, trigger).completed);
        assert_near(left, if keep_progress { 12.0 } else { 22.0 }, 2.0);
    }
}

#[test]
fn completion_fires_once_and_releases_everyone_until_a_reset() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(10.0, 1));
    let men: [UnitId; 3] = arrive(&mut w, trigger);
    w.until(10.0, |w| report(w, trigger).completed);
    w.run(1.0);
    assert!(w.all(&men, Patrol));
    assert_eq!((w.sim.census().slots, progress(&w, trigger)), (0, 1.0));
    w.run(30.0);
    assert_eq!(times_signalled(&w, &ObjectiveEvent::Completed(men[0])), 1);

    w.sim.apply(Command::ResetObjective { objective: trigger });
    w.tick();
    assert!(!report(&w, trigger).completed);
    w.until(25.0, |w| report(w, trigger).completed);
}

/// A primary who may not fight, and a secondary with this role who has just met an enemy.
fn secondary_under_attack(secondary: Role) -> (World, UnitId, BodyId) {
    let mut w = open_field();
    let mut spec = keypad(1000.0, 1);
    spec.primary.as_mut().unwrap().may_fight = false;
    spec.secondaries[0] = secondary;
    let trigger = add_trigger(&mut w, spec);
    let [_, guard] = arrive(&mut w, trigger);
    w.run(2.0);
    let enemy = w.intruder(w.position(guard) + w.facing(guard) * 4.5);
    w.until(4.0, |w| {
        w.belief(guard, enemy)
            .is_some_and(|belief| belief.confirmed)
    });
    (w, guard, enemy)
}

#[test]
fn after_a_fight_a_holder_resumes_the_step_he_left_and_the_game_is_told_of_both() {
    let (mut w, guard, enemy) = secondary_under_attack(role(&[
        step(StepKind::GoTo, "a", 0.0),
        step(StepKind::Guard, "b", 0.0),
    ]));
    w.until(6.0, |w| !w.log.attacks(guard, enemy).is_empty());
    assert_eq!(times_signalled(&w, &ObjectiveEvent::RoleLeft(guard)), 1);
    assert!(!w.status(guard).following_orders && w.status(guard).slot == Some(1));

    w.log.clear();
    w.kill(enemy);
    w.until(10.0, |w| w.distance(guard, KEYPAD + at(-4, 4)) < 1.0);
    assert_eq!(times_signalled(&w, &ObjectiveEvent::RoleResumed(guard)), 1);
    let first_step = |(_, query): &(f32, PathQuery)| gap(query.to, KEYPAD + at(-4, -4)) < 1.0;
    assert!(!w.log.paths.iter().any(first_step));
}

#[test]
fn a_role_that_may_not_fight_never_breaks_off() {
    let (mut w, guard, _) = secondary_under_attack(Role {
        may_fight: false,
        ..role(&[step(StepKind::Guard, "a", 0.0)])
    });
    w.throughout(15.0, |w| w.distance(guard, KEYPAD + at(-4, -4)) < 1.0);
    assert_eq!(times_signalled(&w, &ObjectiveEvent::RoleLeft(guard)), 0);
}

#[test]
fn a_tether_keeps_a_fight_near_the_post() {
    let (mut w, guard, enemy) = secondary_under_attack(Role {
        tether: 5.0,
        ..role(&[step(StepKind::Guard, "a", 0.0)])
    });
    let post = KEYPAD + at(-4, -4);
    w.walk(enemy, &[post + (w.position(enemy) - post) * 4.0], 1.0);
    w.until(5.0, |w| w.distance(guard, post) > 3.0);
    w.throughout(20.0, |w| w.distance(guard, post) < 5.6);
}

#[test]
fn a_role_round_trips_through_ron() {
    let original = Role {
        steps: vec![
            step(StepKind::Work, "../Key \"pad\"", 2.5),
            Step {
                action: "hack".into(),
                ..step(StepKind::Action, "", 0.0)
            },
        ],
        may_fight: false,
        tether: 3.25,
        pinned: true,
    };
    assert_eq!(
        Role::from_ron_bytes(original.to_ron().as_bytes()),
        Ok(original)
    );
}

#[test]
fn a_trigger_of_no_faction_can_change_hands_after_a_reset() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(2.0, 0));
    let [first] = arrive(&mut w, trigger);
    w.until(10.0, |w| report(w, trigger).completed);
    w.kill(first);
    w.sim.apply(Command::ResetObjective { objective: trigger });
    let rival = w.add(
        private(KEYPAD + at(8, 0))
            .side(Faction(7))
            .bound_for(trigger),
    );
    w.until(20.0, |w| {
        times_signalled(w, &ObjectiveEvent::Completed(rival)) == 1
    });
}

#[test]
fn a_tether_holds_a_rifleman_who_would_close_in() {
    let (mut w, guard, enemy) = secondary_under_attack(Role {
        tether: 3.0,
        ..role(&[step(StepKind::Guard, "a", 0.0)])
    });
    let post = KEYPAD + at(-4, -4);
    w.tune(guard, |p| (p.attack_range, p.sight_range) = (30.0, 60.0));
    w.teleport(enemy, post + (w.position(enemy) - post).normalize() * 25.0);
    w.until(5.0, |w| w.distance(guard, post) > 2.0);
    w.throughout(15.0, |w| w.distance(guard, post) < 3.6);
}

#[test]
fn a_holder_with_no_tether_leaves_his_post_for_a_distant_enemy() {
    let (mut w, guard, enemy) = secondary_under_attack(Role {
        tether: 0.0,
        ..role(&[step(StepKind::Guard, "a", 0.0)])
    });
    w.walk(enemy, &[w.position(enemy) + w.facing(guard) * 30.0], 3.0);
    w.until(20.0, |w| w.distance(guard, KEYPAD) > 25.0);
}

#[test]
fn a_secondarys_timed_steps_take_their_time() {
    for kind in [StepKind::Guard, StepKind::Work] {
        let mut w = open_field();
        let mut spec = keypad(1000.0, 1);
        spec.secondaries[0] = role(&[step(kind, "a", 6.0), step(StepKind::Guard, "b", 0.0)]);
        let trigger = add_trigger(&mut w, spec);
        let [_, man] = arrive(&mut w, trigger);
        w.throughout(3.0, |w| w.distance(man, KEYPAD + at(-4, -4)) < 1.0);
        w.until(7.0, |w| w.distance(man, KEYPAD + at(-4, 4)) < 1.0);
    }
}

#[test]
fn work_that_cannot_be_reached_makes_no_progress() {
    let mut w = World::new(Level::open().cell(KEYPAD, 2.5));
    let trigger = add_trigger(&mut w, keypad(2.0, 0));
    let [man] = arrive(&mut w, trigger);
    assert_eq!(w.status(man).slot, Some(0));
    w.throughout(20.0, |w| progress(w, trigger) == 0.0);
}

#[test]
fn progress_is_signalled_about_once_a_hundredth_and_at_the_end() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(40.0, 0));
    let [_] = arrive(&mut w, trigger);
    w.run(45.0);
    let shown = w.log.at_objectives().filter_map(|event| match event {
        ObjectiveEvent::ProgressChanged(share) => Some(*share),
        _ => None,
    });
    let shown: Vec<f32> = shown.collect();
    assert!((70..=101).contains(&shown.len()), "{shown:?}");
    assert!(shown.is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(shown.last(), Some(&1.0));
}

#[test]
fn a_secondarys_death_leaves_the_primarys_progress_alone() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(20.0, 1));
    let [_, secondary] = arrive(&mut w, trigger);
    let before = progress(&w, trigger);
    w.abduct(secondary);
    w.run(0.5);
    assert_less(before, progress(&w, trigger));
}

#[test]
fn every_kind_of_step_round_trips() {
    use StepKind::{Action, Face, GoTo, Guard, Wait, Work};
    let original = role(&[GoTo, Face, Wait, Work, Guard, Action].map(|kind| step(kind, "a", 1.0)));
    let read = Role::from_ron_bytes(original.to_ron().as_bytes());
    assert_eq!(read, Ok(original));
}

#[test]
fn a_roles_numbers_are_brought_into_range_and_named() {
    let mut faulty = Role {
        tether: 1e9,
        ..role(&[step(StepKind::Wait, "", -1.0)])
    };
    assert_eq!(faulty.repair().len(), 2);
    assert_eq!((faulty.steps[0].duration, faulty.tether), (0.0, 10_000.0));
}
