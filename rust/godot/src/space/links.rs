//! Where a navigation link is.

use godot::classes::{NavigationLink2D, NavigationLink3D, NavigationServer2D, NavigationServer3D};
use godot::prelude::*;
use squad_ai_core::Vec3;

use super::{Coordinates, live};
use crate::precision::{to_core, to_f32};

pub struct LinkPlace {
    pub ends: [Vec3; 2],
    /// How far from an end, in metres, the map looks for a polygon to join it to.
    pub reach: f32,
    pub layers: u32,
}

impl LinkPlace {
    /// `None` unless the node is a NavigationLink in the tree.
    pub fn of(link: InstanceId, coordinates: Coordinates) -> Option<Self> {
        if let Some(link) = live::<NavigationLink3D>(link) {
            let ends = [
                link.get_global_start_position(),
                link.get_global_end_position(),
            ];
            let map = link.get_navigation_map();
            return Some(Self {
                ends: ends.map(to_core),
                reach: to_f32(NavigationServer3D::singleton().map_get_link_connection_radius(map)),
                layers: link.get_navigation_layers(),
            });
        }
        let link = live::<NavigationLink2D>(link)?;
        let ends = [
            link.get_global_start_position(),
            link.get_global_end_position(),
        ];
        let map = link.get_navigation_map();
        let pixels = NavigationServer2D::singleton().map_get_link_connection_radius(map);
        Some(Self {
            ends: ends.map(|end| coordinates.to_metres(end)),
            reach: to_f32(pixels) / coordinates.pixels_per_meter,
            layers: link.get_navigation_layers(),
        })
    }
}
