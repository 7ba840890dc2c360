//! An officer who is short of men.

use crate::prelude::*;

fn requests(w: &World, officer: UnitId) -> Vec<u32> {
    let count = |(_, event): (f32, &UnitEvent)| match *event {
        UnitEvent::ReinforcementsRequested { count, .. } => Some(count),
        _ => None,
    };
    w.log.of(officer).filter_map(count).collect()
}

/// A commander with a pool of six, whose one squad is in a fight.
fn hard_pressed() -> (World, UnitId) {
    let mut w = open_field().tuned(|it| it.reinforcements = 6);
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    show_intruder(&mut w, squad.leader);
    w.until(3.0, |w| !requests(w, hq).is_empty());
    assert_eq!(requests(&w, squad.leader), []);
    (w, hq)
}

#[test]
fn he_asks_until_the_pool_is_dry() {
    let (mut w, hq) = hard_pressed();
    assert_eq!(w.status(hq).reinforcements, 2);
    w.sim.apply(Command::KnockOut { unit: hq });
    w.revive(hq);
    w.run(120.0);
    assert_eq!(
        (requests(&w, hq), w.status(hq).reinforcements),
        (vec![4, 2], 0)
    );
}

#[test]
fn newcomers_are_briefed_as_a_squad_or_as_his_own_men() {
    for as_a_squad in [true, false] {
        let (mut w, hq) = hard_pressed();
        w.run(5.0);
        let men = match as_a_squad {
            true => w.squad(leader(at(-90, 0)).under(hq), 3).men(),
            false => vec![w.add(private(at(-90, 0)).under(hq))],
        };
        w.until(3.0, |w| w.all(&men, Engage));
        assert!(w.sim.motive(men[0]).unwrap().relays.contains(&hq));
    }
}

#[test]
fn he_does_not_ask_while_he_has_a_squad_to_send() {
    let (mut w, base) = base_in(open_field().tuned(|it| it.reinforcements = 6));
    show_intruder(&mut w, base.sentry);
    w.run(30.0);
    assert_eq!(requests(&w, base.hq), []);
}
