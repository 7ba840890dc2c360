use glam::Vec2;

use super::*;
use crate::Placement;

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn square(x: f32, z: f32, side: f32) -> GroundPolygon {
    GroundPolygon {
        corners: Area::around([at(x, z), at(x + side, z + side)])
            .corners()
            .into(),
        layers: 1,
    }
}

fn placed(x: f32, z: f32) -> RegionSpec {
    RegionSpec {
        placement: Placement {
            origin: at(x, z),
            axis: Vec2::X,
        },
        ..RegionSpec::default()
    }
}

fn room(id: u32, spec: RegionSpec) -> GroundChange {
    GroundChange::Read(RegionId(id), spec, vec![square(0.0, 0.0, 8.0)])
}

fn change(terrain: &mut Terrain, changes: impl IntoIterator<Item = GroundChange>) {
    terrain.change_ground(changes);
    terrain.survey();
}

/// Three rooms of 8 m in a row along X.
fn row(middle: RegionSpec) -> Terrain {
    let mut terrain = Terrain::default();
    change(
        &mut terrain,
        [
            room(0, placed(0.0, 0.0)),
            room(1, middle),
            room(2, placed(16.0, 0.0)),
        ],
    );
    terrain
}

const WEST: Vec3 = Vec3::new(4.0, 0.0, 4.0);
const EAST: Vec3 = Vec3::new(20.0, 0.0, 4.0);

#[test]
fn walks_islands_and_cover_follow_a_region_that_leaves_and_comes_back_turned() {
    let facts = |terrain: &Terrain| {
        let ground = &terrain.ground;
        let has_wall = !terrain.cover_spots_near(at(8.0, 4.0), 1.0, true).is_empty();
        [
            ground.is_straight_walk(WEST, EAST, 1),
            ground.are_joined(WEST, EAST),
            !ground.is_cramped(WEST),
            !has_wall,
        ]
    };
    let mut terrain = row(placed(8.0, 0.0));
    assert_eq!(facts(&terrain), [true; 4]);
    change(
        &mut terrain,
        [GroundChange::Update(RegionId(1), placed(8.0, 90.0))],
    );
    assert_eq!(facts(&terrain), [false; 4]);
    assert!(terrain.ground.footing(at(12.0, 94.0), 1).is_some());
    let mut turned = placed(16.0, 0.0);
    turned.placement.axis = Vec2::Y;
    change(&mut terrain, [GroundChange::Update(RegionId(1), turned)]);
    assert_eq!(facts(&terrain), [true; 4]);
    change(&mut terrain, [GroundChange::Remove(RegionId(1))]);
    assert_eq!(facts(&terrain), [false; 4]);
}

#[test]
fn unknown_ground_gives_no_short_cut_and_is_no_wall() {
    let mut terrain = row(placed(8.0, 0.0));
    let area = Area::around([at(8.0, 0.0), at(16.0, 8.0)]);
    change(&mut terrain, [GroundChange::Unknown(RegionId(1), area)]);
    assert!(!terrain.ground.is_straight_walk(WEST, EAST, 1));
    assert!(terrain.ground.are_joined(WEST, EAST));
    assert!(terrain.cover_spots_near(at(8.0, 4.0), 1.0, true).is_empty());
}

#[test]
fn a_large_region_takes_several_steps_and_holds_up_no_small_one() {
    let tiles = (0..3600).map(|index| square((index % 60) as f32, (index / 60) as f32, 1.0));
    let large = GroundChange::Read(RegionId(0), placed(100.0, 0.0), tiles.collect());
    let mut terrain = Terrain::default();
    change(&mut terrain, [large, room(1, placed(0.0, 0.0))]);
    assert!(terrain.ground.footing(WEST, 1).is_some());
    assert!(terrain.ground.footing(at(101.0, 1.0), 1).is_none());
    (0..5).for_each(|_| terrain.survey());
    assert!(
        terrain
            .ground
            .is_straight_walk(at(101.0, 1.0), at(159.0, 50.0), 1)
    );
}

#[test]
fn no_short_cut_enters_dearer_ground_or_passes_cheaper() {
    for (travel_cost, enter_cost) in [(5.0, 0.0), (1.0, 5.0)] {
        let ground = row(RegionSpec {
            travel_cost,
            enter_cost,
            ..placed(8.0, 0.0)
        })
        .ground;
        assert!(!ground.is_straight_walk(WEST, EAST, 1));
        assert!(ground.is_straight_walk(at(8.0, 1.0), at(8.0, 7.0), 1));
        assert!(ground.is_straight_walk(at(11.0, 4.0), at(13.0, 4.0), 1));
        let along_its_edge = ground.is_straight_walk(at(9.0, 1.0), at(9.0, 7.0), 1);
        assert_eq!(along_its_edge, travel_cost == 1.0);
    }
}

#[test]
fn any_history_of_changes_gives_the_same_answers_as_one_whole_mesh() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut terrain, mut rooms) = (Terrain::default(), [None; 24]);
    for _ in 0..400 {
        let id = rng.u32(..24);
        let (x, z) = (rng.i8(-3..3) as f32 * 8.0, rng.i8(-3..3) as f32 * 8.0);
        let (edit, now) = match (rng.u8(..4), rooms[id as usize]) {
            (0, _) => (GroundChange::Remove(RegionId(id)), None),
            (1, Some(_)) => (
                GroundChange::Update(RegionId(id), placed(x, z)),
                Some((x, z)),
            ),
            _ => (room(id, placed(x, z)), Some((x, z))),
        };
        rooms[id as usize] = now;
        change(&mut terrain, [edit]);
        let mut whole = Terrain::default();
        whole.set_ground(
            rooms
                .iter()
                .flatten()
                .map(|&(x, z)| square(x, z, 8.0))
                .collect(),
        );
        for _ in 0..10 {
            let [a, b] = [(); 2].map(|()| at(rng.f32() - 0.5, rng.f32() - 0.5) * 48.0);
            let facts = |terrain: &Terrain| {
                let ground = &terrain.ground;
                let spots = terrain.cover_spots_near(a, 6.0, true).len();
                (
                    ground.footing(a, 1),
                    ground.are_joined(a, b),
                    ground.is_cramped(a),
                    spots,
                )
            };
            assert_eq!(facts(&terrain), facts(&whole));
        }
    }
}

#[test]
fn only_a_corner_that_sticks_out_into_ground_without_a_margin_counts() {
    for has_margin in [false, true] {
        let elbow =
            [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (2.0, 1.0)].map(|(x, z)| square(x, z, 1.0));
        let (mut terrain, spec) = (
            Terrain::default(),
            RegionSpec {
                has_margin,
                ..placed(0.0, 0.0)
            },
        );
        change(
            &mut terrain,
            [GroundChange::Read(RegionId(0), spec, elbow.into())],
        );
        let corners = Vec::from_iter(terrain.ground.wall_corners(
            (at(0.0, 0.5), at(3.0, 0.5)),
            2.0,
            1,
        ));
        assert_eq!(corners.len(), usize::from(!has_margin));
        for corner in corners {
            assert_eq!(corner.position, at(2.0, 1.0));
            assert!(corner.away.distance(at(1.0, -1.0).normalize()) < 0.01);
        }
    }
}

#[test]
fn the_nearest_ground_is_found_among_many_tiles_of_a_turned_region() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut place = || at(rng.f32(), rng.f32()) * 20.0;
    let corners: Vec<Vec3> = (0..40).map(|_| place()).collect();
    let mut spec = placed(300.0, -200.0);
    spec.placement.axis = Vec2::from_angle(0.7);
    let squares = corners.iter().map(|it| square(it.x, it.z, 1.5)).collect();
    let mut terrain = Terrain::default();
    change(
        &mut terrain,
        [GroundChange::Read(RegionId(0), spec, squares)],
    );
    for _ in 0..500 {
        let own = place();
        let gap = (corners.iter())
            .map(|&low| own.distance(own.clamp(low, low + at(1.5, 1.5))))
            .fold(f32::INFINITY, f32::min);
        let point = spec.placement.to_world(own);
        match terrain.ground.nearest(point, 2.0, 1) {
            Some(found) => assert!((found.distance(point) - gap).abs() <= 2.0 * tile::MARGIN),
            None => assert!(gap > 1.999, "missed ground {gap} m from {own}"),
        }
    }
}
