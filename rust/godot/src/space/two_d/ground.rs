//! Copies of 2D navigation polygons.

use godot::classes::{NavigationPolygon, NavigationRegion2D, TileMapLayer, TileSet};
use godot::prelude::*;
use squad_ai_core::{GroundPolygon, Vec3};

use crate::space::{Coordinates, navigation};

pub fn read(owner: &Gd<Node>, coordinates: Coordinates) -> Option<Vec<GroundPolygon>> {
    match owner.clone().try_cast::<NavigationRegion2D>() {
        Ok(region) => Some(of_region(&region, coordinates).unwrap_or_default()),
        Err(owner) => of_tiles(&owner.try_cast().ok()?, coordinates),
    }
}

pub fn exists(owner: &Gd<Node>) -> bool {
    match owner.clone().try_cast::<NavigationRegion2D>() {
        Ok(region) => {
            (region.get_navigation_polygon()).is_some_and(|it| it.get_polygon_count() > 0)
        }
        Err(owner) => owner.try_cast::<TileMapLayer>().is_ok_and(|tiles| {
            let has_layers = |set: Gd<TileSet>| set.get_navigation_layers_count() > 0;
            tiles.is_navigation_enabled() && tiles.get_tile_set().is_some_and(has_layers)
        }),
    }
}

fn of_region(
    region: &Gd<NavigationRegion2D>,
    coordinates: Coordinates,
) -> Option<Vec<GroundPolygon>> {
    Some(of_polygon(
        &region.get_navigation_polygon()?,
        region.get_global_transform(),
        region.get_navigation_layers(),
        coordinates,
    ))
}

fn of_tiles(tiles: &Gd<TileMapLayer>, coordinates: Coordinates) -> Option<Vec<GroundPolygon>> {
    let tile_set = tiles.get_tile_set()?;
    let mut ground = Vec::new();
    for cell in tiles.get_used_cells().iter_shared() {
        let Some(tile) = tiles.get_cell_tile_data(cell) else {
            continue;
        };
        let transform = (tiles.get_global_transform()).translated_local(tiles.map_to_local(cell));
        for layer in 0..tile_set.get_navigation_layers_count() {
            let polygon = (tile.get_navigation_polygon_ex(layer))
                .flip_h(tiles.is_cell_flipped_h(cell))
                .flip_v(tiles.is_cell_flipped_v(cell))
                .transpose(tiles.is_cell_transposed(cell))
                .done();
            if let Some(polygon) = polygon {
                let layers = tile_set.get_navigation_layer_layers(layer);
                ground.extend(of_polygon(&polygon, transform, layers, coordinates));
            }
        }
    }
    Some(ground)
}

fn of_polygon(
    polygon: &Gd<NavigationPolygon>,
    transform: Transform2D,
    layers: u32,
    coordinates: Coordinates,
) -> Vec<GroundPolygon> {
    let vertices: Vec<Vec3> = (polygon.get_vertices().as_slice().iter())
        .map(|&vertex| coordinates.to_metres(transform * vertex))
        .collect();
    let indices = (0..polygon.get_polygon_count()).map(|index| polygon.get_polygon(index));
    navigation::polygons(&vertices, indices, layers)
}
