//! Where a newly added scene is put: on the ground in the middle of the view.

use godot::classes::EditorInterface;
use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::calls::Place;
use crate::checks::{self, SceneInfo};
use crate::dimension::Dimension;
use crate::precision::to_core;
use crate::scene;

/// Metres that a newcomer keeps from those already there.
const ELBOW_ROOM: f32 = 1.5;

/// A free spot in the level's own units. `None` if the scene is of the other dimension.
pub fn free_spot(root: &Gd<Node>, dimension: Dimension) -> Option<Variant> {
    let mut info = SceneInfo::around(root).filter(|info| info.dimension() == dimension)?;
    let members = checks::members(root).into_iter();
    let bodies = Vec::from_iter(members.filter_map(scene::spatial_node));
    let mut spot = match dimension {
        Dimension::Two => middle_of_canvas(&info),
        Dimension::Three => ground_ahead(&mut info, &bodies),
    }?;
    let taken = Vec::from_iter(bodies.iter().filter_map(|body| info.position(body)));
    for _ in &taken {
        if taken.iter().any(|other| other.distance(spot) < ELBOW_ROOM) {
            spot.x += ELBOW_ROOM;
        }
    }
    Some(
        info.space
            .coordinates()
            .vector((spot * 100.0).round() / 100.0),
    )
}

fn middle_of_canvas(info: &SceneInfo) -> Option<Vec3> {
    let viewport = EditorInterface::singleton().get_editor_viewport_2d()?;
    let middle = viewport.get_size().to_vector2() / 2.0;
    let pixels = viewport.get_global_canvas_transform().affine_inverse() * middle;
    let metres = info.space.coordinates().position(Place::TwoD(pixels), "");
    metres.ok().map(Vec3::round)
}

/// The first collider that the camera looks at, or else the grid.
fn ground_ahead(info: &mut SceneInfo, bodies: &[Gd<Node>]) -> Option<Vec3> {
    let viewport = EditorInterface::singleton().get_editor_viewport_3d()?;
    let camera = viewport.get_camera_3d()?;
    let pose = camera.get_global_transform();
    let (from, ahead) = (pose.origin, -pose.basis.col_c());

    let colliders = bodies.iter().filter_map(|body| info.space.collider(body));
    let actors = colliders.map(|collider| collider.rid).collect();
    info.space.ignore(&actors);
    let to = from + ahead * camera.get_far();
    let hit = info.space.cast(to_core(from), to_core(to), u32::MAX);
    let on_grid = || Plane::new(Vector3::UP, 0.0).intersect_segment(from, to);
    (hit.map(|hit| hit.position)).or_else(|| on_grid().map(to_core))
}
