use super::*;

fn holders_after(w: &mut World, trigger: ObjectiveId, victim: UnitId) -> Vec<Option<UnitId>> {
    w.kill(victim);
    w.run(0.3);
    report(w, trigger).holders
}

fn manned(spec: TriggerSpec) -> (World, ObjectiveId, [UnitId; 4]) {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, spec);
    let men = arrive(&mut w, trigger);
    (w, trigger, men)
}

fn last_role_pinned() -> TriggerSpec {
    let mut spec = keypad(1000.0, 3);
    spec.secondaries[2].pinned = true;
    spec
}

#[test]
fn the_first_in_is_primary_the_next_are_secondaries_and_extras_queue() {
    let (mut w, trigger, [a, b, c, d]) = manned(keypad(1000.0, 2));
    w.run(3.0);
    assert_eq!(report(&w, trigger).holders, [Some(a), Some(b), Some(c)]);
    assert_eq!(report(&w, trigger).queue, [d]);
    for (slot, (unit, post)) in [(a, at(0, 0)), (b, at(-4, -4)), (c, at(-4, 4))]
        .into_iter()
        .enumerate()
    {
        assert_eq!(w.status(unit).slot, Some(slot));
        assert_at(w.position(unit), KEYPAD + post, 1.0);
        assert_eq!(
            times_signalled(&w, &ObjectiveEvent::SlotAssigned { unit, slot }),
            1
        );
    }
    assert_eq!((w.state(d), w.status(d).slot), (State::Objective, None));
    assert_at(w.position(d), KEYPAD, 10.0);
}

#[test]
fn when_the_primary_dies_everyone_moves_up() {
    let (mut w, trigger, [a, b, c, d]) = manned(keypad(1000.0, 3));
    assert_eq!(
        holders_after(&mut w, trigger, a),
        [Some(b), Some(c), Some(d), None]
    );
    assert_eq!(
        times_signalled(&w, &ObjectiveEvent::SlotVacated { unit: a, slot: 0 }),
        1
    );
    w.until(8.0, |w| {
        w.distance(b, KEYPAD) < 1.0 && w.distance(c, KEYPAD + at(-4, -4)) < 1.0
    });
}

#[test]
fn only_those_behind_a_gap_move_up() {
    let (mut w, trigger, [a, b, c, d]) = manned(keypad(1000.0, 3));
    assert_eq!(
        holders_after(&mut w, trigger, c),
        [Some(a), Some(b), Some(d), None]
    );
}

#[test]
fn a_pinned_holder_stays_and_a_newcomer_takes_the_gap() {
    let (mut w, trigger, [a, b, c, d]) = manned(last_role_pinned());
    assert_eq!(
        holders_after(&mut w, trigger, a),
        [Some(b), Some(c), None, Some(d)]
    );
    let [e] = arrive(&mut w, trigger);
    assert_eq!(
        report(&w, trigger).holders,
        [Some(b), Some(c), Some(e), Some(d)]
    );
}

#[test]
fn an_empty_primary_overrides_a_pin() {
    let (mut w, trigger, [a, b, c, d]) = manned(last_role_pinned());
    w.kill(b);
    assert_eq!(
        holders_after(&mut w, trigger, c),
        [Some(a), None, None, Some(d)]
    );
    assert_eq!(
        holders_after(&mut w, trigger, a),
        [Some(d), None, None, None]
    );
}

#[test]
fn the_queue_feeds_the_slots_in_order() {
    let (mut w, trigger, [a, b, c, d]) = manned(keypad(1000.0, 1));
    assert_eq!(holders_after(&mut w, trigger, a), [Some(b), Some(c)]);
    assert_eq!(report(&w, trigger).queue, [d]);
}

#[test]
fn a_despawn_or_new_orders_free_a_slot() {
    let (mut w, trigger, [a, b, c, d]) = manned(keypad(1000.0, 3));
    w.remove(a);
    w.order(b, Order::GoTo(at(0, 0)));
    let elsewhere = place(&mut w, at(0, 30));
    w.edit(c, |spec| spec.objective = Some(elsewhere));
    w.run(0.3);
    w.throughout(10.0, |w| {
        report(w, trigger).holders == [Some(d), None, None, None]
    });
}

#[test]
fn leaving_the_area_keeps_the_slot() {
    let (mut w, trigger, [a, ..]) = manned(keypad(1000.0, 3));
    w.teleport(a, at(0, 0));
    w.throughout(12.0, |w| report(w, trigger).holders[0] == Some(a));
    assert_at(w.position(a), KEYPAD, 1.0);
}

#[test]
fn a_man_who_starts_inside_counts_though_nobody_sent_him() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(2.0, 1));
    let inside = w.add(private(KEYPAD + at(3, 3)));
    w.until(1.0, |w| w.status(inside).slot == Some(0));
    w.until(6.0, |w| report(w, trigger).completed);
}

#[test]
fn entering_clears_the_order_that_brought_him() {
    let mut w = open_field();
    let trigger = add_trigger(&mut w, keypad(1000.0, 1));
    let passer_by = w.add(private(at(20, 3)));
    w.order(passer_by, Order::GoTo(at(80, 3)));
    w.run(20.0);
    assert_eq!(report(&w, trigger).holders[0], Some(passer_by));
    assert_at(w.position(passer_by), KEYPAD, 1.0);
}

#[test]
fn only_its_own_faction_takes_slots() {
    let blind = |p: &mut Profile| (p.sight_range, p.hearing) = (0.0, 0.0);
    for faction in [Some(GUARDS), None] {
        let mut w = open_field().tuned(blind);
        let trigger = add_trigger(
            &mut w,
            TriggerSpec {
                faction,
                ..keypad(1000.0, 1)
            },
        );
        let raider = w.add(private(at(20, 0)).bound_for(trigger));
        w.add(private(KEYPAD + at(3, 3)).side(INTRUDERS));
        w.run(8.0);
        assert_eq!(report(&w, trigger).holders, [Some(raider), None]);
    }
}

#[test]
fn a_man_in_two_overlapping_triggers_holds_one_slot() {
    let mut w = open_field();
    let triggers = [(); 2].map(|()| add_trigger(&mut w, keypad(1000.0, 1)));
    w.add(private(KEYPAD));
    w.run(2.0);
    let held = triggers
        .iter()
        .flat_map(|&trigger| report(&w, trigger).holders);
    assert_eq!(held.flatten().count(), 1);
}

#[test]
fn with_no_roles_set_the_first_works_at_the_centre_and_the_rest_guard() {
    let mut w = open_field();
    let zones = keypad(0.0, 0).zones;
    let trigger = add_trigger(
        &mut w,
        TriggerSpec {
            zones,
            ..TriggerSpec::default()
        },
    );
    let men = w.squad(leader(at(25, 0)).bound_for(trigger), 2).men();
    w.until(12.0, |w| report(w, trigger).progress > 0.7);
    assert_at(
        w.position(report(&w, trigger).holders[0].unwrap()),
        KEYPAD,
        1.0,
    );
    assert!(men.iter().all(|&man| w.distance(man, KEYPAD) < 10.0));
    w.until(2.0, |w| report(w, trigger).completed);
}

#[test]
fn a_disabled_trigger_takes_back_its_slots() {
    let (mut w, trigger, _) = manned(keypad(1000.0, 3));
    let spec = TriggerSpec {
        disabled: true,
        ..keypad(1000.0, 3)
    };
    w.sim.update_objective(trigger, objective(KEYPAD, spec));
    w.run(0.3);
    w.throughout(5.0, |w| w.sim.census().slots == 0);
}

#[test]
fn a_man_whom_a_trigger_cannot_take_in_says_so() {
    let mut on_a_plinth = keypad(1.0, 0);
    on_a_plinth.zones[0].shape = Shape::Box {
        half_size: Vec3::splat(0.4),
    };
    let for_others = TriggerSpec {
        faction: Some(INTRUDERS),
        ..keypad(1.0, 0)
    };
    for (spec, refusal) in [
        (on_a_plinth, Refusal::OutOfReach),
        (for_others, Refusal::WrongFaction),
    ] {
        let mut w =
            World::new(Level::open().low_cover(KEYPAD - at(0.5, 0.5), KEYPAD + at(0.5, 0.5)));
        let trigger = add_trigger(&mut w, spec);
        let raider = w.add(private(at(20, 0)).bound_for(trigger));
        w.throughout(2.0, |w| w.sim.refusals().next().is_none());
        w.until(8.0, |w| w.sim.refusals().eq([(trigger, refusal)]));
        assert!(w.sim.explain(raider).contains("unable to take part"));
    }
}

#[test]
fn only_a_man_inside_the_triggers_shape_takes_a_slot() {
    let (radius, half_height) = (4.0, 2.0);
    let notched = [(-4, -4), (4, -4), (0, 0), (4, 4), (-4, 4)];
    let outline = notched
        .map(|(x, z)| glam::IVec2::new(x, z).as_vec2())
        .into();
    let cylinder = Shape::Cylinder {
        radius,
        half_height,
    };
    let sphere = Shape::Capsule {
        radius,
        half_length: 0.0,
    };
    let prism = Shape::Prism {
        outline,
        half_height,
    };
    for (shape, inside, outside) in [
        (cylinder, at(3.5, 0), at(3.5, 3.5)),
        (sphere, at(3.5, 0), at(3.5, 3.5)),
        (prism, at(1, 3), at(3, 1)),
    ] {
        let mut w = open_field();
        let mut spec = keypad(100.0, 1);
        spec.zones[0].shape = shape;
        add_trigger(&mut w, spec);
        let men = [outside, inside].map(|offset| w.add(private(KEYPAD + offset)));
        w.run(0.3);
        assert_eq!(men.map(|man| w.status(man).slot), [None, Some(0)]);
    }
}
