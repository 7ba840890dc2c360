//! Knock-outs, revivals, eyes and bodies that the game moves.

use crate::prelude::*;

fn knock_out(w: &mut World, unit: UnitId) {
    w.sim.apply(Command::KnockOut { unit });
}

#[test]
fn a_man_who_is_knocked_out_is_as_mute_and_blind_as_the_dead() {
    let (mut w, base) = base();
    knock_out(&mut w, base.sentry);
    w.tick();
    assert_eq!(w.log.states(base.sentry), [State::KnockedOut]);
    w.log.clear();
    w.intruder(BEFORE_POST);
    w.throughout(8.0, |w| w.sim.motion(base.sentry).is_none());
    assert_eq!(w.log.of(base.sentry).count(), 0);
}

#[test]
fn to_others_he_is_a_body() {
    let mut w = open_field();
    let (finder, victim) = (w.add(private(at(0, 0))), w.add(private(at(100, 0))));
    knock_out(&mut w, victim);
    w.run(3.0);
    w.teleport(victim, at(6, 0));
    let found = UnitEvent::BodyFound(victim.body(&w));
    w.until(3.0, |w| w.log.of(finder).any(|(_, event)| *event == found));
}

#[test]
fn he_comes_round_suspicious_and_then_goes_back_to_his_post() {
    let (mut w, base) = base();
    knock_out(&mut w, base.sentry);
    w.run(2.0);
    w.revive(base.sentry);
    w.until(2.0, |w| {
        w.status(base.sentry).suspicion == Suspicion::Suspicious
    });
    w.until(CALM_DOWN, |w| {
        everyone_patrols(w) && w.distance(base.sentry, POST) < 0.6
    });
    show_intruder(&mut w, base.sentry);
    w.until(4.0, |w| w.state(base.alpha.leader) == Engage);
}

#[test]
fn he_can_be_killed_where_he_lies_but_the_dead_cannot_be_knocked_out() {
    let (mut w, base) = base();
    knock_out(&mut w, base.sentry);
    w.kill(base.sentry);
    knock_out(&mut w, base.sentry);
    w.tick();
    assert_eq!(w.log.states(base.sentry), [State::KnockedOut, Dead]);
}

#[test]
fn a_leader_revived_in_time_keeps_his_squad_and_its_panic_ends() {
    let (mut w, base) = base();
    let (sergeant, man) = (base.bravo.leader, base.bravo.privates[0]);
    knock_out(&mut w, sergeant);
    w.until(3.0, |w| w.status(man).panicked);
    w.revive(sergeant);
    w.until(5.0, |w| !w.status(man).panicked);
    w.throughout(30.0, |w| w.status(sergeant).rank == Rank::Leader);
    assert_eq!(w.status(man).aggression, Profile::default().aggression);
}

#[test]
fn a_leader_revived_after_his_replacement_serves_under_him() {
    let (mut w, base) = base();
    let (old, heir) = (base.bravo.leader, base.bravo.privates[0]);
    knock_out(&mut w, old);
    w.until(15.0, |w| w.status(heir).rank == Rank::Leader);
    w.revive(old);
    w.until(2.0 * CALM_DOWN, |w| w.now() > 40.0 && everyone_patrols(w));
    assert_eq!(
        (w.status(old).rank, w.status(old).acting_superior),
        (Rank::Private, Some(heir))
    );
    w.log.clear();
    w.run(25.0);
    assert!(
        w.log
            .sent(heir, StatusRequest)
            .iter()
            .any(|poll| poll.receiver == old)
    );
}

#[test]
fn an_enemy_who_was_seen_to_die_is_fought_again_once_he_is_revived() {
    let mut w = open_field();
    let (guard, enemy) = (
        w.add(private(at(0, 0))),
        w.add(private(at(8, 0)).side(INTRUDERS)),
    );
    w.root(guard);
    w.until(3.0, |w| w.state(guard) == Attack);
    w.kill(enemy);
    w.until(3.0, |w| w.state(guard) == Patrol);
    w.revive(enemy);
    w.until(6.0, |w| w.state(guard) == Attack);
}

#[test]
fn an_eye_sees_from_where_it_is_and_the_way_it_looks() {
    let mut w = World::new(Level::open().wall(at(-2, -9), at(-1, 9)));
    let (guard, intruder) = (w.add(private(at(0, 0))), w.intruder(at(-12, 0)));
    w.root(guard);
    let mut sees_with = |eye: Option<Pose>| {
        w.sim.set_eye(guard, eye);
        w.run(3.0);
        w.belief(guard, intruder)
            .is_some_and(|belief| belief.visible)
    };
    let eye = |height: f32, facing| {
        Some(Pose {
            position: Vec3::Y * height,
            facing,
        })
    };
    assert!(!sees_with(eye(1.6, WEST)), "behind the wall");
    assert!(!sees_with(eye(6.0, EAST)), "looking away");
    assert!(sees_with(eye(6.0, WEST)));
    assert!(!sees_with(None));
}

#[test]
fn a_game_that_moves_the_body_itself_reports_arrival_or_failure() {
    for arrived in [true, false] {
        let mut w = open_field().tuned(|p| p.stuck_time = 60.0);
        let unit = w.add(private(at(0, 0)).route(&[at(20, 0), at(0, 20)]));
        w.root(unit);
        w.run(5.0);
        assert_at(w.status(unit).destination.unwrap(), at(20, 0), 0.5);
        w.sim.apply(Command::FinishMove { unit, arrived });
        w.until(4.0, |w| {
            w.status(unit)
                .destination
                .is_some_and(|to| gap(to, at(0, 20)) < 0.5)
        });
    }
}

#[test]
fn a_man_whom_the_game_takes_over_drops_what_he_had_in_view() {
    let mut w = open_field().profile(rifleman());
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.until(3.0, |w| w.status(guard).attack_target == Some(intruder));
    w.edit(guard, |spec| spec.enabled = false);
    w.run(0.5);
    assert_eq!(w.sim.detection_of(intruder), 0.0);
    assert_eq!(w.status(guard).attack_target, None);
    w.edit(guard, |spec| spec.enabled = true);
    w.until(3.0, |w| w.state(guard) == Attack);
}
