//! From the core's frame to a viewport's pixels.

use godot::classes::Viewport;
use godot::prelude::*;
use squad_ai_core::Vec3;
use squad_ai_core::glam::{Mat4, Vec4};

use super::{Coordinates, Dimension};
use crate::precision::{to_f32, to_real, vector2};

/// How a viewport sees its world in this frame.
pub struct ScreenProjection {
    view: View,
    screen: Rect2,
}

enum View {
    TwoD(Transform2D, Coordinates),
    /// To clip space.
    ThreeD(Mat4),
}

impl ScreenProjection {
    /// `None` in 3D with no camera.
    pub fn of(viewport: &Gd<Viewport>, coordinates: Coordinates) -> Option<Self> {
        let view = match coordinates.dimension {
            Dimension::Two => View::TwoD(viewport.get_canvas_transform(), coordinates),
            Dimension::Three => {
                let camera = viewport.get_camera_3d()?;
                let to_camera = Projection::from(camera.get_camera_transform().affine_inverse());
                let columns = (camera.get_camera_projection() * to_camera).cols;
                View::ThreeD(Mat4::from_cols_array_2d(
                    &columns.map(|c| c.to_array().map(to_f32)),
                ))
            }
        };
        let screen = viewport.get_visible_rect();
        Some(Self { view, screen })
    }

    /// The part of a line that is in front of the camera.
    pub fn line(&self, from: Vec3, to: Vec3) -> Option<[Vector2; 2]> {
        match self.view {
            View::TwoD(canvas, coordinates) => {
                Some([from, to].map(|end| canvas * coordinates.to_pixels(end)))
            }
            View::ThreeD(to_clip) => {
                let [from, to] = [from, to].map(|end| to_clip * end.extend(1.0));
                Some(beyond_near_plane(from, to)?.map(|end| {
                    let share = vector2(end.w + end.x, end.w - end.y) / to_real(2.0 * end.w);
                    share * self.screen.size
                }))
            }
        }
    }
}

fn beyond_near_plane(from: Vec4, to: Vec4) -> Option<[Vec4; 2]> {
    let (start, end) = (from.z + from.w, to.z + to.w);
    let crossing = || from.lerp(to, start / (start - end));
    match (start >= 0.0, end >= 0.0) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, crossing()]),
        (false, true) => Some([crossing(), to]),
        (false, false) => None,
    }
}
