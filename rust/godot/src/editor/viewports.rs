//! Draws a scene's gizmos over the editor's 2D and 3D views.

use godot::classes::{Control, EditorInterface, SubViewport};
use godot::prelude::*;
use squad_ai_core::DebugShape;

use super::gizmos;
use crate::checks::SceneInfo;
use crate::debug::Picture;
use crate::dimension::Dimension;
use crate::space::{Coordinates, ScreenProjection};

const VIEWPORTS_3D: i32 = 4;

#[derive(PartialEq)]
pub struct Drawing {
    shapes: Vec<DebugShape>,
    coordinates: Coordinates,
}

impl Drawing {
    pub fn of(members: &[Gd<Node>]) -> Option<Self> {
        let info = SceneInfo::around(members.first()?)?;
        let selection = EditorInterface::singleton().get_selection()?;
        let selection = Vec::from_iter(selection.get_selected_nodes().iter_shared());
        Some(Self {
            shapes: gizmos::shapes(&info, members, &selection),
            coordinates: info.space.coordinates(),
        })
    }

    /// Draws on the control that covers one of the views of this dimension.
    pub fn draw(&self, overlay: &Gd<Control>, dimension: Dimension) {
        if dimension == self.coordinates.dimension
            && let Some((viewport, to_overlay)) = view_under(overlay, dimension)
            && let Some(projection) = ScreenProjection::of(&viewport.upcast(), self.coordinates)
        {
            let area = Rect2::new(Vector2::ZERO, overlay.get_size());
            let scale = EditorInterface::singleton().get_editor_scale();
            Picture::of(&self.shapes, &projection, to_overlay, area).draw(overlay, scale);
        }
    }
}

/// The viewport that an overlay covers, and the transform from its pixels to the overlay's.
fn view_under(
    overlay: &Gd<Control>,
    dimension: Dimension,
) -> Option<(Gd<SubViewport>, Transform2D)> {
    let editor = EditorInterface::singleton();
    if dimension == Dimension::Two {
        let viewport = editor.get_editor_viewport_2d()?;
        let pan_and_zoom = viewport.get_global_canvas_transform();
        return Some((viewport, pan_and_zoom));
    }
    let view = overlay.get_parent()?;
    let viewport = (0..VIEWPORTS_3D)
        .filter_map(|index| editor.get_editor_viewport_3d_ex().idx(index).done())
        .find(|viewport| view.is_ancestor_of(viewport))?;
    // They differ when the view is set to half resolution.
    let stretch = overlay.get_size() / viewport.get_visible_rect().size;
    Some((viewport, Transform2D::IDENTITY.scaled(stretch)))
}
