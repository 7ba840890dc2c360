//! Whole battles between armies of equal numbers, health and weapons.

use std::sync::LazyLock;

use crate::prelude::*;

const BATTLES: u64 = 100;
const TIME_LIMIT: f32 = 240.0;
const SQUAD_SIZE: usize = 4;

#[derive(Default)]
struct Series {
    red_wins: u32,
    blue_wins: u32,
    ended: u32,
    /// Samples of men hiding and of men alive, by the number alive in their squad.
    hiding: [(u32, u32); SQUAD_SIZE + 1],
}

/// Looks the same from both ends.
fn arena(seed: u64) -> Level {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut level = Level::floor(at(-42, -24), at(42, 24));
    for (x, z) in [4, 14, 24]
        .into_iter()
        .flat_map(|x| [-18, -7, 4, 15].map(|z| (x, z)))
    {
        let a = at(x + random.i32(-2..=2), z + random.i32(-2..=2));
        let (b, height) = (a + at(0.8, 3), if random.u8(..4) == 0 { 3.0 } else { 1.1 });
        level = level.block(a, b, height).block(-a, -b, height);
    }
    level
}

fn army(w: &mut World, side: Faction, profile: &Profile, facing: Vec3) -> Vec<Squad> {
    let hq = w.add(commander(None).side(side).profile(profile.clone()));
    let squads = [-12, 0, 12].map(|z| {
        let start = at(-34, z) * facing.x;
        let leader = leader(start)
            .facing(facing)
            .under(hq)
            .profile(profile.clone());
        w.squad(leader, SQUAD_SIZE - 1)
    });
    w.order(hq, Order::Attack(facing * 30.0));
    squads.into()
}

/// Red loses one man from each squad, chosen by `casualty`, when the first shot is fired.
fn fight(red: &Profile, blue: &Profile, casualty: Option<fn(&Squad) -> UnitId>) -> Series {
    let mut series = Series::default();
    for seed in 0..BATTLES {
        let mut w = seeded(arena(seed), seed).armed();
        // Taking turns to join first cancels any edge that it gives.
        let (reds, blues) = if seed % 2 == 0 {
            (
                army(&mut w, GUARDS, red, EAST),
                army(&mut w, INTRUDERS, blue, WEST),
            )
        } else {
            let blues = army(&mut w, INTRUDERS, blue, WEST);
            (army(&mut w, GUARDS, red, EAST), blues)
        };
        if let Some(casualty) = casualty {
            let is_shot =
                |(.., event): (_, _, &UnitEvent)| matches!(event, UnitEvent::AttackRequested(_));
            w.until(60.0, |w| w.log.of_all().any(is_shot));
            reds.iter().for_each(|squad| w.kill(casualty(squad)));
        }
        let stands = |w: &World, army: &[Squad]| {
            army.iter()
                .flat_map(|s| w.living(&s.men()))
                .any(|man| w.state(man) != State::Surrendered)
        };
        while w.now() < TIME_LIMIT && stands(&w, &reds) && stands(&w, &blues) {
            w.log.clear();
            w.run(1.0);
            for men in reds
                .iter()
                .chain(&blues)
                .map(|squad| w.living(&squad.men()))
            {
                let (hiding, alive) = &mut series.hiding[men.len()];
                *hiding += men.iter().filter(|&&man| w.status(man).crouching).count() as u32;
                *alive += men.len() as u32;
            }
        }
        let (red_stands, blue_stands) = (stands(&w, &reds), stands(&w, &blues));
        series.red_wins += u32::from(red_stands && !blue_stands);
        series.blue_wins += u32::from(blue_stands && !red_stands);
        series.ended += u32::from(!red_stands || !blue_stands);
    }
    println!(
        "red won {}, blue {}; {} ended",
        series.red_wins, series.blue_wins, series.ended
    );
    series
}

static MIRROR: LazyLock<Series> = LazyLock::new(|| fight(&rifleman(), &rifleman(), None));

#[test]
fn the_presets_carry_the_same_weapon() {
    let weapon = |profile: Profile| (profile.attack_range, profile.attack_interval);
    assert_eq!(weapon(Preset::Easy.profile()), weapon(rifleman()));
    assert_eq!(weapon(Preset::Hard.profile()), weapon(rifleman()));
}

#[test]
fn normal_usually_beats_easy() {
    assert!(fight(&rifleman(), &Preset::Easy.profile(), None).red_wins >= 80);
}

#[test]
fn normal_is_routed_by_hard() {
    assert!(fight(&rifleman(), &Preset::Hard.profile(), None).red_wins <= 10);
}

#[test]
fn a_mirror_match_is_within_chance_of_even() {
    // A fair coin gives a wider gap in 100 throws about once in 150 tries.
    assert!(MIRROR.red_wins.abs_diff(MIRROR.blue_wins) <= 26);
}

#[test]
fn battles_end_because_survivors_are_hunted_down() {
    assert!(MIRROR.ended >= 95, "{} ended", MIRROR.ended);
}

#[test]
fn time_spent_hiding_rises_as_a_squad_shrinks() {
    let shares = MIRROR
        .hiding
        .map(|(hiding, alive)| hiding as f32 / alive as f32);
    assert!(
        shares[1..].is_sorted_by(|fewer, more| fewer > more),
        "{shares:?}"
    );
}

#[test]
fn cover_and_plans_beat_a_straight_charge() {
    assert!(fight(&rifleman(), &charger(), None).red_wins >= 70);
}

#[test]
fn losing_the_leaders_costs_more_than_losing_as_many_privates() {
    // Against a weaker enemy, so that a side three men short still has battles to lose.
    let wins = |casualty| fight(&rifleman(), &Preset::Easy.profile(), Some(casualty)).red_wins;
    let (without_leaders, without_privates) = (wins(|s| s.leader), wins(|s| s.privates[0]));
    assert!(without_leaders + 10 <= without_privates);
}
#[test]
fn troopers_beat_riflemen_more_often_than_not() {
    assert!(fight(&trooper(), &rifleman(), None).red_wins >= 55);
}
