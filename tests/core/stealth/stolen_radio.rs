//! A fallen man's radio as a weapon.

use crate::prelude::*;

const DECOY: Vec3 = Vec3::new(-40.0, 0.0, 20.0);

/// The sentry is dead and hidden, and his radio taken.
fn theft(answers_roll_calls: bool) -> (World, Base) {
    let (mut w, base) = base_in(open_field().tuned(|it| it.hunt_time_factor = 2.0));
    w.abduct(base.sentry);
    w.sim.set_stolen_radios(&[StolenRadio {
        unit: base.sentry,
        position: POST,
        answers_roll_calls,
    }]);
    (w, base)
}

fn overheard(w: &World, owner: UnitId) -> Vec<MessageView> {
    let message = |(_, event): (f32, &UnitEvent)| match event {
        UnitEvent::Overheard(message) => Some(message.clone()),
        _ => None,
    };
    w.log.of(owner).filter_map(message).collect()
}

fn is_missed(w: &World, base: &Base) -> bool {
    !w.log.sent(base.alpha.leader, MemberMissing).is_empty()
}

fn lie(w: &mut World, base: &Base) {
    w.sim.apply(Command::ForgeSighting {
        unit: base.sentry,
        position: DECOY,
        confirmed: true,
    });
}

#[test]
fn the_thief_hears_the_whole_net_unless_he_is_jammed() {
    let (mut w, base) = theft(false);
    w.run(11.0);
    assert!(
        overheard(&w, base.sentry)
            .iter()
            .any(|it| (it.sender, it.receiver) == (base.hq, base.charlie.leader))
    );
    w.sim.set_jammers(&[Jammer {
        position: POST,
        radius: 3.0,
        faction: None,
    }]);
    w.log.clear();
    w.run(11.0);
    assert_eq!(overheard(&w, base.sentry), []);
}

#[test]
fn answering_the_roll_buys_time_but_not_for_ever() {
    let [silent, answering] = [false, true].map(|answers| {
        let (mut w, base) = theft(answers);
        w.until(200.0, |w| is_missed(w, &base))
    });
    assert_less(silent, 13.0);
    assert_near(answering, silent + 80.0, 1.0);
}

#[test]
fn he_can_answer_by_hand() {
    let (mut w, base) = theft(false);
    w.until(11.0, |w| {
        overheard(w, base.sentry)
            .iter()
            .any(|it| it.receiver == base.sentry)
    });
    w.sim.apply(Command::ForgeAnswer { unit: base.sentry });
    w.throughout(9.0, |w| !is_missed(w, &base));
}

#[test]
fn a_false_sighting_sends_squads_and_provenance_shows_the_lie() {
    let (mut w, base) = theft(true);
    lie(&mut w, &base);
    w.until(4.0, |w| {
        w.state(base.alpha.leader) == Engage && w.state(base.bravo.leader) == Engage
    });
    let motive = w.sim.motive(base.bravo.leader).unwrap();
    assert_eq!((motive.forged, motive.witness), (true, Some(base.sentry)));
    assert!(
        w.sim
            .explain(base.bravo.leader)
            .contains("the thief of Sentry's radio said")
    );
    w.until(20.0, |w| w.distance(base.alpha.leader, DECOY) < 4.0);
}

#[test]
fn two_reports_that_prove_false_get_the_radio_shut_out() {
    let (mut w, base) = theft(false);
    w.tune(base.alpha.leader, |it| it.roll_call_interval = 0.0);
    for _ in 0..2 {
        lie(&mut w, &base);
        w.until(2.0, |w| w.state(base.alpha.leader) == Engage);
        w.until(CALM_DOWN, everyone_patrols);
        w.sim.apply(Command::ForgeAnswer { unit: base.sentry });
        w.run(5.0);
    }
    lie(&mut w, &base);
    w.throughout(5.0, everyone_patrols);
    assert!(w.sim.is_radio_shut_out(base.sentry));
    assert_eq!(callouts(&w, base.alpha.leader, Callout::Impostor).len(), 1);
    w.log.clear();
    w.run(15.0);
    assert_eq!(overheard(&w, base.sentry), []);
}

#[test]
fn a_voice_whose_body_has_been_found_is_shut_out_at_once() {
    let (mut w, base) = base();
    w.kill(base.sentry);
    w.run(1.0);
    w.teleport(base.sentry, at(5, 0));
    w.until(5.0, |w| {
        !w.log.sent(base.alpha.leader, MemberDead).is_empty()
    });
    w.sim.set_stolen_radios(&[StolenRadio {
        unit: base.sentry,
        position: POST,
        answers_roll_calls: false,
    }]);
    lie(&mut w, &base);
    w.until(1.0, |w| w.sim.is_radio_shut_out(base.sentry));
    w.throughout(5.0, |w| w.state(base.alpha.leader) != Engage);
}

#[test]
fn a_living_mans_radio_cannot_be_used() {
    let (mut w, base) = base();
    w.sim.set_stolen_radios(&[StolenRadio {
        unit: base.sentry,
        position: POST,
        answers_roll_calls: true,
    }]);
    lie(&mut w, &base);
    w.throughout(12.0, everyone_patrols);
    assert_eq!(overheard(&w, base.sentry), []);
}
