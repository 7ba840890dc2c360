//! The level from above, with the selected unit's beliefs and how they reached him.

use godot::classes::{Control, RenderingServer};
use godot::prelude::*;
use squad_ai_core::glam::Vec2;

use super::style::{self, Palette};
use crate::debug::frame::{Frame, Id, Unit};
use crate::precision::{to_real, vector2};

/// Metres that the map spans at the least.
const LEAST_SPAN: real = 10.0;
const MOST_ZOOM: real = 32.0;
/// Pixels from a unit within which a click selects him.
const REACH: real = 14.0;

pub struct Map {
    pub canvas: Gd<Control>,
    /// At 1 the whole level shows. Closer in, the view follows the selected unit.
    zoom: real,
    ground: PackedVector2Array,
    /// As last drawn.
    to_screen: Transform2D,
}

fn engine(place: Vec2) -> Vector2 {
    vector2(place.x, place.y)
}

fn place_of(unit: &Unit) -> Option<Vector2> {
    unit.pose.map(|(place, _)| engine(place))
}

impl Map {
    pub fn new() -> Self {
        let mut canvas = style::expand(style::named::<Control>("Map"));
        canvas.set_clip_contents(true);
        canvas.set_custom_minimum_size(Vector2::splat(style::scaled(120.0)));
        canvas.set_tooltip_text(
            "Click a unit to select him, and scroll to zoom.\n\
             A solid diamond is a target. A hollow one is where he believes something is.\n\
             Dots are where he thinks that a lost enemy may be.",
        );
        Self {
            canvas,
            zoom: 1.0,
            ground: PackedVector2Array::new(),
            to_screen: Transform2D::IDENTITY,
        }
    }

    pub fn set_ground(&mut self, triangles: &[Vec2]) {
        self.ground = triangles.iter().copied().map(engine).collect();
    }

    pub fn zoom_by(&mut self, factor: real) {
        self.zoom = (self.zoom * factor).clamp(1.0, MOST_ZOOM);
    }

    pub fn unit_at(&self, point: Vector2, frame: &Frame) -> Option<Id> {
        let gap = |unit| Some((self.to_screen * place_of(unit)?).distance_to(point));
        (frame
            .units
            .iter()
            .filter_map(|unit| Some((unit.id, gap(unit)?))))
        .filter(|&(_, gap)| gap < style::scaled(REACH))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(id, _)| id)
    }

    pub fn draw(&mut self, frame: &Frame, selected: Option<Id>) {
        let (palette, dot) = (Palette::current(), style::scaled(3.0));
        let selected = selected.and_then(|id| frame.unit(id));
        let area = Rect2::new(Vector2::ZERO, self.canvas.get_size());
        self.canvas.draw_rect(area, palette.well);
        self.fit(frame, selected.and_then(place_of));
        self.draw_ground(palette.text.with_alpha(0.12));
        if let Some(unit) = selected {
            self.draw_mind(unit, frame, &palette);
        }
        for &target in &frame.targets {
            let corners = diamond(self.to_screen * engine(target), dot * 1.5);
            (self.canvas).draw_colored_polygon(&corners.subarray(0..4), palette.text);
        }
        for unit in &frame.units {
            if let Some((place, facing)) = unit.pose {
                let (at, colour) = (self.to_screen * engine(place), palette.of_state(unit.state));
                self.canvas.draw_circle(at, dot, colour);
                (self.canvas).draw_line(at, at + engine(facing) * dot * 2.5, colour);
            }
        }
    }

    fn fit(&mut self, frame: &Frame, focus: Option<Vector2>) {
        let places = (self.ground.as_slice().iter().copied())
            .chain(frame.units.iter().filter_map(place_of))
            .map(|place| Rect2::new(place, Vector2::ZERO));
        let bounds = places.reduce(|a, b| a.merge(b)).unwrap_or_default();
        let size = self.canvas.get_size();
        let fits = size / bounds.size.coord_max(Vector2::splat(LEAST_SPAN));
        let scale = fits.x.min(fits.y) * 0.95 * self.zoom;
        let centre = (focus.unwrap_or(bounds.center())).lerp(bounds.center(), self.zoom.powi(-2));
        self.to_screen = (Transform2D::IDENTITY.translated(-centre))
            .scaled(Vector2::splat(scale))
            .translated(size / 2.0);
    }

    fn draw_ground(&mut self, colour: Color) {
        if self.ground.is_empty() {
            return;
        }
        self.canvas.draw_set_transform_matrix(self.to_screen);
        RenderingServer::singleton().canvas_item_add_triangle_array(
            self.canvas.get_canvas_item(),
            &PackedInt32Array::new(),
            &self.ground,
            &[colour].into(),
        );
        self.canvas.draw_set_transform_matrix(Transform2D::IDENTITY);
    }

    fn draw_mind(&mut self, unit: &Unit, frame: &Frame, palette: &Palette) {
        let (to_screen, dot) = (self.to_screen, style::scaled(3.0));
        let at = |id| Some(to_screen * place_of(frame.unit(id)?)?);
        for &(place, chance) in &unit.whereabouts {
            let radius = to_screen.scale().x * to_real(chance.sqrt());
            self.canvas.draw_circle(
                to_screen * engine(place),
                radius,
                palette.danger.with_alpha(0.45),
            );
        }
        for belief in &unit.beliefs {
            let spot = to_screen * engine(belief.place);
            let colour = palette.danger.with_alpha(0.4 + 0.6 * belief.confidence);
            self.canvas.draw_polyline(&diamond(spot, dot * 2.8), colour);
            if let Some(witness) = belief.witness.and_then(at) {
                self.canvas.draw_dashed_line(witness, spot, colour);
            }
            let chain = belief
                .witness
                .iter()
                .chain(&belief.relays)
                .chain([&unit.id]);
            self.draw_route(chain.filter_map(|&id| at(id)), palette.accent);
        }
        if let Some(own) = at(unit.id) {
            let path = unit.path.iter().map(|&corner| to_screen * engine(corner));
            self.draw_route(std::iter::once(own).chain(path), palette.faint);
            let ring = self.canvas.draw_circle_ex(own, dot * 2.3, palette.text);
            ring.filled(false).done();
        }
    }

    fn draw_route(&mut self, points: impl Iterator<Item = Vector2>, colour: Color) {
        let points: PackedVector2Array = points.collect();
        if points.len() > 1 {
            self.canvas.draw_polyline(&points, colour);
        }
    }
}

/// A closed outline.
fn diamond(centre: Vector2, radius: real) -> PackedVector2Array {
    let corners = [
        Vector2::UP,
        Vector2::RIGHT,
        Vector2::DOWN,
        Vector2::LEFT,
        Vector2::UP,
    ];
    corners.map(|corner| centre + corner * radius).into()
}
