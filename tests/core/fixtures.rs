//! Set-ups and assertions that many scenarios share.

use crate::prelude::*;

/// Long enough for any hunt to end and its news to go round.
pub const CALM_DOWN: f32 = 160.0;

/// Three squads of three, too far apart to see or hear each other, under a commander off the map.
pub struct Base {
    pub hq: UnitId,
    /// At the origin.
    pub alpha: Squad,
    /// One of Alpha's men, posted at [`POST`], out of his squad's sight and shouting range.
    pub sentry: UnitId,
    /// 60 m south of Alpha.
    pub bravo: Squad,
    /// 150 m south of Alpha.
    pub charlie: Squad,
}

pub const POST: Vec3 = Vec3::new(0.0, 0.0, -30.0);
/// In plain view of the sentry, and of nobody else.
pub const BEFORE_POST: Vec3 = Vec3::new(10.0, 0.0, -30.0);
/// Out of everyone's sight.
pub const FAR_AWAY: Vec3 = Vec3::new(-350.0, 0.0, -350.0);

pub fn open_field() -> World {
    World::new(Level::open())
}

pub fn base() -> (World, Base) {
    base_in(open_field())
}

pub fn base_in(mut world: World) -> (World, Base) {
    let hq = world.add(commander(None).named("HQ"));
    let alpha = world.squad(leader(at(0, 0)).under(hq).named("Alpha"), 2);
    let sentry = world.add(private(POST).under(alpha.leader).posted().named("Sentry"));
    let bravo = world.squad(leader(at(0, 60)).under(hq).named("Bravo"), 2);
    let charlie = world.squad(leader(at(0, 150)).under(hq).named("Charlie"), 2);
    world.run(1.0);
    let base = Base {
        hq,
        alpha,
        sentry,
        bravo,
        charlie,
    };
    (world, base)
}

/// Shows an intruder to `witness` until he is sure.
#[track_caller]
pub fn show_intruder(world: &mut World, witness: UnitId) -> BodyId {
    let intruder = world.intruder(world.position(witness) + world.facing(witness) * 10.0);
    world.until(3.0, |w| w.state(witness) == Attack);
    intruder
}

/// Shows an intruder to `witness` just long enough for a glimpse, and takes him away again.
#[track_caller]
pub fn show_glimpse(world: &mut World, witness: UnitId) -> Vec3 {
    let place = world.position(witness) + world.facing(witness) * 14.0;
    let intruder = world.intruder(place);
    world.until(3.0, |w| w.belief(witness, intruder).is_some());
    world.teleport(intruder, FAR_AWAY);
    place
}

/// Whether a soldier has ever left his patrol.
pub fn stirred(world: &World, unit: UnitId) -> bool {
    !world.log.states(unit).is_empty()
}

pub fn everyone_patrols(world: &World) -> bool {
    world.all(&world.living(&world.units()), Patrol)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, margin: f32) {
    assert!(
        (actual - expected).abs() <= margin,
        "expected {expected} +- {margin}, got {actual}"
    );
}

#[track_caller]
pub fn assert_at(actual: Vec3, expected: Vec3, margin: f32) {
    assert!(
        gap(actual, expected) <= margin,
        "expected within {margin} m of {expected}, got {actual}"
    );
}

#[track_caller]
pub fn assert_less(smaller: f32, larger: f32) {
    assert!(smaller < larger, "expected {smaller} < {larger}");
}

/// A soldier's mean speed over the next `seconds`.
pub fn speed_of(world: &mut World, unit: UnitId, seconds: f32) -> f32 {
    let start = world.position(unit);
    world.run(seconds);
    world.distance(unit, start) / seconds
}

pub fn seeded(level: Level, seed: u64) -> World {
    let settings = Settings {
        seed,
        ..Settings::default()
    };
    World::with_settings(level, settings)
}

pub fn rifleman() -> Profile {
    Preset::Normal.profile()
}

pub fn trooper() -> Profile {
    Preset::Trooper.profile()
}

/// The times at which a soldier called something out.
pub fn callouts(world: &World, unit: UnitId, callout: Callout) -> Vec<f32> {
    world.log.times(
        unit,
        |event| matches!(event, UnitEvent::CalledOut(it, _) if *it == callout),
    )
}

/// A rifleman who never takes cover and whose leader makes no plans.
pub fn charger() -> Profile {
    Profile {
        uses_cover: false,
        uses_plans: false,
        ..rifleman()
    }
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.into_iter().collect();
    values.iter().sum::<f32>() / values.len() as f32
}

/// Adds low cover in staggered rows, 8 m apart, over the ground between two values of X.
pub fn with_scattered_cover(mut level: Level, from_x: i32, to_x: i32) -> Level {
    for (row, x) in (from_x..=to_x).step_by(8).enumerate() {
        for z in [-12, -4, 4, 12].map(|z| z + 3 * (row as i32 % 2) - 2) {
            level = level.low_cover(at(x, z), at(x, z) + at(0.6, 2.5));
        }
    }
    level
}

/// Whether a soldier has broken off to fight.
pub fn is_active(world: &World, unit: UnitId) -> bool {
    matches!(world.status(unit).metastate, Some((Stance::Active, _)))
}

/// Adds an objective that is only a place to go.
pub fn place(world: &mut World, position: Vec3) -> ObjectiveId {
    world.sim.add_objective(ObjectiveSpec {
        name: "Gate".into(),
        position,
        kind: ObjectiveKind::Place,
        next: None,
    })
}

/// A zone made of upright boxes, each given by two opposite corners.
pub fn territory(id: TerritoryId, boxes: &[(Vec3, Vec3)]) -> Territory {
    let zone = |&(a, b): &(Vec3, Vec3)| Zone {
        from_world: glam::Affine3A::from_translation(-a.midpoint(b)),
        shape: Shape::Box {
            half_size: ((b - a).abs() / 2.0).with_y(3.0),
        },
    };
    Territory {
        id,
        zones: boxes.iter().map(zone).collect(),
        forbidden_to: None,
        haze: None,
    }
}

/// The reasons that a soldier has given for not getting where he was sent.
pub fn failures(world: &World, unit: UnitId) -> Vec<OrderFailure> {
    let reason = |(_, event): (f32, &UnitEvent)| match *event {
        UnitEvent::OrderFailed(reason) => Some(reason),
        _ => None,
    };
    world.log.of(unit).filter_map(reason).collect()
}
