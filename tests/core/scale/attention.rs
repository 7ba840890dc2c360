use crate::prelude::*;

/// A sentry who cannot move, facing a row of enemies 12 m off.
fn facing_a_row(count: i32) -> (World, UnitId, Vec<BodyId>) {
    let mut w = open_field().profile(rifleman());
    let guard = w.add(private(at(0, 0)));
    w.root(guard);
    let row = (0..count).map(|index| w.intruder(at(12, (index - count / 2) as f32 * 0.4)));
    let row = row.collect();
    w.run(8.0);
    (w, guard, row)
}

fn in_view(w: &World, guard: UnitId) -> usize {
    w.sim.contacts(guard).iter().filter(|c| c.visible).count()
}

#[test]
fn a_man_keeps_three_enemies_in_view() {
    for count in [3, 30] {
        let (mut w, guard, _) = facing_a_row(count);
        w.throughout(3.0, |w| in_view(w, guard) >= 3);
    }
}

#[test]
fn thirty_enemies_cost_him_no_more_looks_than_three() {
    let looks_at = |count| {
        let (mut w, _, row) = facing_a_row(count);
        let total = |w: &World| row.iter().map(|&enemy| w.exposures(enemy)).sum::<u32>();
        let before = total(&w);
        w.run(6.0);
        total(&w) - before
    };
    assert!(looks_at(30) <= looks_at(3));
}

#[test]
fn with_his_hands_full_he_still_notices_one_who_comes_nearer() {
    let (mut w, guard, _) = facing_a_row(30);
    let newcomer = w.intruder(at(7, 1));
    w.until(1.5, |w| {
        w.belief(guard, newcomer).is_some_and(|c| c.visible)
    });
}

#[test]
fn with_his_hands_full_he_still_picks_out_a_distant_man_who_hits_him() {
    let (mut w, guard, _) = facing_a_row(30);
    let marksman = w.intruder(at(18, 3));
    w.throughout(2.0, |w| w.belief(guard, marksman).is_none());
    w.sim.apply(Command::Shot { body: marksman });
    w.hit(guard, marksman);
    w.until(1.0, |w| {
        w.belief(guard, marksman).is_some_and(|c| c.visible)
    });
}

#[test]
fn he_turns_to_those_further_off_as_the_nearest_fall() {
    let (mut w, guard, row) = facing_a_row(30);
    let far = w.intruder(at(18, 0));
    row.into_iter().for_each(|enemy| w.kill(enemy));
    w.until(3.0, |w| w.belief(guard, far).is_some_and(|c| c.visible));
}

#[test]
fn a_squad_calls_out_no_more_than_three_enemies_a_second() {
    let mut w = open_field().profile(rifleman());
    let chief = w.add(commander(None));
    w.squad(leader(at(0, 0)).under(chief), 7);
    for index in -15..15 {
        w.intruder(at(12, index));
    }
    w.run(10.0);
    let reports = w.log.received(chief, EnemySighted).len();
    assert!((10..=30).contains(&reports), "{reports}");
}
