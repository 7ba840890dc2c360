use crate::prelude::*;

fn hears(level: Level, distance: f32, radius: f32) -> bool {
    let mut w = World::new(level);
    let guard = w.add(private(at(0, 0)));
    w.noise(at(-distance, 0), radius);
    w.within(1.0, |w| w.state(guard) == Investigate).is_some()
}

#[test]
fn a_noise_is_heard_within_its_radius() {
    assert!(hears(Level::open(), 9.5, 10.0));
    assert!(!hears(Level::open(), 10.5, 10.0));
}

#[test]
fn a_wall_muffles_a_noise_but_does_not_silence_it() {
    let walled = || Level::open().wall(at(-2, -20), at(-1, 20));
    assert!(hears(walled(), 4.5, 10.0));
    assert!(!hears(walled(), 5.5, 10.0));
}

#[test]
fn a_noise_gives_a_place_and_not_an_identity() {
    let mut w = open_field();
    let (guard, intruder) = (w.add(private(at(0, 0))), w.intruder(FAR_AWAY));
    w.sim.apply(Command::Noise {
        position: at(-8, 0),
        elevation: 0.0,
        radius: 12.0,
        source: Some(intruder),
    });
    w.run(0.5);
    let belief = &w.sim.contacts(guard)[0];
    assert_eq!(
        (belief.target, belief.source, belief.confirmed),
        (None, Source::Noise, false)
    );
    w.until(10.0, |w| w.distance(guard, at(-8, 0)) < 2.5);
    w.until(CALM_DOWN, everyone_patrols);
    let heard = |event: &UnitEvent| matches!(event, UnitEvent::NoiseHeard(_));
    assert_eq!(w.log.times(guard, heard).len(), 1);
}

#[test]
fn a_friends_noise_raises_nothing() {
    let mut w = open_field();
    let (guard, friend) = (w.add(private(at(0, 0))), w.add(private(at(-5, 0))));
    w.sim.apply(Command::Noise {
        position: at(-5, 0),
        elevation: 0.0,
        radius: 12.0,
        source: Some(friend.body(&w)),
    });
    w.throughout(3.0, |w| w.state(guard) == Patrol);
}

#[test]
fn an_enemys_shot_is_heard() {
    let mut w = open_field();
    let (guard, body) = (w.add(private(at(0, 0))), w.intruder(at(-26, 0)));
    w.sim.apply(Command::Shot { body });
    w.until(1.0, |w| w.state(guard) != Patrol);
    assert_at(w.sim.contacts(guard)[0].position, at(-26, 0), 3.0);
}

#[test]
fn a_hit_from_an_unseen_attacker_gives_a_direction_and_not_his_place() {
    let believed_place = |distance: f32| {
        let mut w = open_field();
        let (guard, sniper) = (w.add(private(at(0, 0))), w.intruder(at(0, distance)));
        w.hit(guard, sniper);
        w.tick();
        let belief = w.sim.contacts(guard).remove(0);
        assert_eq!(belief.source, Source::Hit);
        w.until(2.0, |w| w.facing(guard).dot(SOUTH) > 0.9);
        belief.position
    };
    assert_less(0.95, believed_place(100.0).normalize().dot(SOUTH));
    assert_at(believed_place(100.0), believed_place(300.0), 0.01);
}

#[test]
fn a_shout_carries_fifteen_metres_and_shares_the_observation() {
    let mut w = open_field();
    let witness = w.add(private(at(0, 0)));
    let near = w.add(private(at(-14, 0)).facing(WEST));
    let far = w.add(private(at(0, -17)).facing(NORTH));
    w.root(witness);
    w.root(near);
    let intruder = show_intruder(&mut w, witness);
    w.until(1.5, |w| w.state(near) == Engage);
    let belief = w.belief(near, intruder).unwrap();
    assert_eq!((belief.witness, belief.confirmed), (Some(witness), true));
    w.throughout(5.0, |w| w.sim.contacts(far).is_empty());
    let shouted = |event: &UnitEvent| matches!(event, UnitEvent::Shouted(_));
    assert_eq!(w.log.times(witness, shouted).len(), 1);
}

#[test]
fn squads_in_view_of_each_other_calm_down_after_one_noise() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    for facing in [EAST, WEST, NORTH] {
        w.squad(leader(facing * -6.0).facing(facing).under(hq), 3);
    }
    w.run(1.0);
    w.noise(at(0, -3), 15.0);
    w.until(1.0, |w| !everyone_patrols(w));
    w.run(CALM_DOWN);
    w.log.clear();
    w.throughout(60.0, everyone_patrols);
    assert!(w.log.radio().count() > 0);
    assert!(
        w.log
            .radio()
            .all(|m| matches!(m.kind, StatusRequest | MessageKind::Ok))
    );
}

#[test]
fn a_hit_from_an_unseen_attacker_is_reported() {
    let (mut w, base) = base();
    let sniper = w.intruder(FAR_AWAY);
    w.hit(base.sentry, sniper);
    w.until(2.0, |w| {
        !w.log.sent(base.sentry, PossibleSighting).is_empty()
    });
}

#[test]
fn a_man_with_no_shout_range_never_shouts() {
    let mut w = open_field().tuned(|p| p.shout_range = 0.0);
    let guard = w.add(private(at(0, 0)));
    show_intruder(&mut w, guard);
    w.run(2.0);
    let is_shout = |event: &UnitEvent| matches!(event, UnitEvent::Shouted(_));
    assert_eq!(w.log.times(guard, is_shout), []);
}

#[test]
fn an_enemy_soldier_who_runs_past_is_heard_and_one_who_walks_is_not() {
    for runs in [false, true] {
        let mut w = open_field().tuned(|p| p.sight_range = 1.0);
        let guard = w.add(private(at(0, 0)));
        let passer = w.add(private(at(-3, -15)).side(INTRUDERS).route(&[at(-3, 15)]));
        if runs {
            w.order(passer, Order::GoTo(at(-3, 15)));
        }
        w.run(20.0);
        assert_eq!(stirred(&w, guard), runs);
    }
}

#[test]
fn a_man_with_an_enemy_in_his_sights_has_no_ear_for_a_noise() {
    let mut w = open_field().profile(charger());
    let guard = w.add(private(at(0, 0)));
    show_intruder(&mut w, guard);
    w.run(1.0);
    w.noise(at(0, 6), 20.0);
    w.run(1.0);
    let is_noise = |event: &UnitEvent| matches!(event, UnitEvent::NoiseHeard(_));
    assert_eq!(w.log.times(guard, is_noise), []);
}
