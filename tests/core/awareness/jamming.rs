use crate::prelude::*;

fn jam(w: &mut World, position: Vec3, faction: Option<Faction>) {
    w.sim.set_jammers(&[Jammer {
        position,
        radius: 14.0,
        faction,
    }]);
}

/// Whether the sentry's sighting gets to anyone by radio.
fn alarm_gets_out(w: &mut World, base: &Base) -> bool {
    w.root(base.sentry);
    let intruder = show_intruder(w, base.sentry);
    w.run(4.0);
    [base.alpha.leader, base.hq]
        .iter()
        .any(|&officer| w.belief(officer, intruder).is_some())
}

#[test]
fn a_man_whose_radio_is_disabled_fights_on_his_own() {
    let (mut w, base) = base();
    w.edit(base.sentry, |spec| spec.radio_enabled = false);
    assert!(!alarm_gets_out(&mut w, &base));
    assert!(!w.status(base.sentry).radio_working);
}

#[test]
fn a_report_carries_only_as_far_as_the_radios_range() {
    for (range, heard) in [(25.0, false), (35.0, true)] {
        let mut w = open_field();
        let sergeant = w.add(leader(at(0, 0)));
        let sentry = w.add(private(POST).under(sergeant).posted());
        w.tune(sentry, |p| p.radio_range = range);
        w.root(sentry);
        let intruder = show_intruder(&mut w, sentry);
        w.run(3.0);
        assert_eq!(w.belief(sergeant, intruder).is_some(), heard);
    }
}

#[test]
fn a_jammer_stops_reports_until_it_is_switched_off() {
    let (mut w, base) = base();
    jam(&mut w, POST, None);
    assert!(!alarm_gets_out(&mut w, &base));
    w.sim.set_jammers(&[]);
    w.until(8.0, |w| w.state(base.bravo.leader) == Engage);
}

#[test]
fn a_jammer_can_spare_a_side() {
    let (mut w, base) = base();
    jam(&mut w, POST, Some(INTRUDERS));
    assert!(alarm_gets_out(&mut w, &base));
}

#[test]
fn a_jammed_squad_gets_no_orders_and_another_goes_instead() {
    let (mut w, base) = base();
    jam(&mut w, at(0, 60), None);
    show_intruder(&mut w, base.sentry);
    w.until(25.0, |w| w.state(base.charlie.leader) == Engage);
    assert!(w.log.received(base.bravo.leader, EnemySighted).is_empty());
}

#[test]
fn a_jammed_squad_looks_silent() {
    let (mut w, base) = base();
    jam(&mut w, at(0, 150), None);
    w.until(25.0, |w| w.state(base.bravo.leader) == Investigate);
    assert_eq!(w.sim.incidents(base.hq)[0].contact.source, Source::Silence);
}

#[test]
fn a_squad_that_comes_out_of_the_jamming_is_available_again() {
    let (mut w, base) = base();
    jam(&mut w, at(0, 60), None);
    w.until(25.0, |w| !w.sim.incidents(base.hq).is_empty());
    w.sim.set_jammers(&[]);
    w.until(CALM_DOWN, |w| {
        everyone_patrols(w) && w.sim.incidents(base.hq).is_empty()
    });
    w.run(60.0);
    w.log.clear();
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.all(&base.bravo.men(), Engage));
}

#[test]
fn a_cameras_sighting_goes_to_the_top_and_brings_the_nearest_squad() {
    let (mut w, base) = base();
    let intruder = w.intruder(at(60, 150));
    w.sim.apply(Command::Sighting {
        target: Some(intruder),
        position: at(60, 150),
        elevation: 0.0,
        recipient: None,
        confirmed: true,
    });
    w.until(3.0, |w| w.all(&base.charlie.men(), Engage));
    let belief = w.belief(base.charlie.leader, intruder).unwrap();
    assert_eq!((belief.source, belief.witness), (Source::Injected, None));
    assert!(!stirred(&w, base.bravo.leader));
}

#[test]
fn a_camera_is_believed_even_when_it_is_wrong() {
    let (mut w, base) = base();
    let intruder = w.intruder(FAR_AWAY);
    w.sim.apply(Command::Sighting {
        target: Some(intruder),
        position: at(30, 150),
        elevation: 0.0,
        recipient: None,
        confirmed: false,
    });
    w.until(3.0, |w| w.state(base.charlie.leader) == Investigate);
    w.until(30.0, |w| w.distance(base.charlie.leader, at(30, 150)) < 4.0);
}
