//! A man whom his leader can see or hear is not missing, radio or no radio.

use crate::prelude::*;

/// A leader facing east, and a sentry with no radio at `post`.
fn with_mute_sentry(mut w: World, post: Vec3) -> (World, UnitId) {
    let (hq, mute) = (w.add(commander(None)), |spec: &mut UnitSpec| {
        spec.radio_enabled = false
    });
    let sergeant = w.add(leader(at(0, 0)).under(hq));
    let sentry = w.add(private(post).under(sergeant).posted().with(mute));
    (w, sentry)
}

fn is_missed(w: &mut World) -> bool {
    w.within(45.0, |w| {
        w.log.radio().any(|message| message.kind == MemberMissing)
    })
    .is_some()
}

#[test]
fn a_man_in_earshot_is_not_missed_however_seldom_he_checks_in() {
    for (interval, post) in [(1.0, at(-2, 0)), (1.0, at(-35, 0)), (4.0, at(-5, 0))] {
        let (mut w, _) =
            with_mute_sentry(open_field().tuned(|p| p.check_in_interval = interval), post);
        assert!(!is_missed(&mut w));
    }
}

#[test]
fn out_of_earshot_he_is_missed_unless_in_plain_sight() {
    for (level, post, expected) in [
        (Level::open(), at(15, 0), false),
        (Level::open(), at(-15, 0), true),
        (Level::open().wall(at(7, -3), at(8, 3)), at(15, 0), true),
    ] {
        let (mut w, _) = with_mute_sentry(World::new(level).tuned(|p| p.earshot = 5.0), post);
        assert_eq!(is_missed(&mut w), expected, "{post}");
    }
}

#[test]
fn he_is_missed_once_he_is_gone() {
    let (mut w, sentry) = with_mute_sentry(open_field(), at(-10, 0));
    w.run(25.0);
    w.abduct(sentry);
    assert!(is_missed(&mut w));
}

#[test]
fn his_leader_does_not_wait_for_his_all_clear() {
    let (mut w, _) = with_mute_sentry(open_field(), at(-30, 0));
    let sergeant = w.units()[1];
    w.add(
        private(at(-2, 0))
            .under(sergeant)
            .with(|spec| spec.radio_enabled = false),
    );
    let intruder = show_intruder(&mut w, sergeant);
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, |w| w.state(sergeant) == Patrol);
    w.until(1.0, |w| !w.log.sent(sergeant, AllClear).is_empty());
}
