//! A 2D navigation map, and the polygons behind its regions.

use godot::classes::{
    NavigationPathQueryParameters2D, NavigationPathQueryResult2D, NavigationRegion2D,
    NavigationServer2D, TileMapLayer, TileSet,
};
use godot::prelude::*;
use squad_ai_core::Vec3;
use squad_ai_core::glam::{Affine3A, Vec3A};

use super::Space2D;
use crate::precision::{on_ground, to_f32};
use crate::space::handle::is_live;
use crate::space::{
    Coordinates, LinkPlace, MapLink, MapRegion, Mesh, NavigationMap, NodeHandle, Space, live,
    navigation,
};

/// Pixels by which a point may miss a region and still be on it.
const ON_REGION: real = 0.5;

impl NavigationMap for Space2D {
    fn map_version(&self) -> u32 {
        server().map_get_iteration_id(self.world.get_navigation_map())
    }

    fn map_may_lag(&self) -> bool {
        server().map_get_use_async_iterations(self.world.get_navigation_map())
    }

    fn regions(&self) -> Array<Rid> {
        server().map_get_regions(self.world.get_navigation_map())
    }

    fn region_version(&self, region: Rid) -> u32 {
        server().region_get_iteration_id(region)
    }

    fn region(&self, rid: Rid) -> MapRegion {
        let server = server();
        let (bounds, transform) = (
            server.region_get_bounds(rid),
            server.region_get_transform(rid),
        );
        let mut region = MapRegion {
            layers: match server.region_get_enabled(rid) {
                true => server.region_get_navigation_layers(rid),
                false => 0,
            },
            bounds: [bounds.position, bounds.end()].map(|it| self.coordinates.to_metres(it)),
            transform: to_affine(transform, self.coordinates),
            travel_cost: to_f32(server.region_get_travel_cost(rid)),
            enter_cost: to_f32(server.region_get_enter_cost(rid)),
            owner: None,
            is_cell: false,
            mesh: None,
        };
        let owner = navigation::owner(server.region_get_owner_id(rid));
        if let Some(node) = owner
            .and_then(live::<NavigationRegion2D>)
            .filter(|it| it.get_rid() == rid)
        {
            region.owner = owner;
            region.transform = to_affine(node.get_global_transform(), self.coordinates);
            region.mesh = node
                .get_navigation_polygon()
                .map(|it| Mesh::TwoD(it, self.coordinates));
        } else if let Some(tiles) = owner.and_then(live::<TileMapLayer>) {
            let may_differ = tiles.has_method("_tile_data_runtime_update");
            (region.owner, region.is_cell) = (owner, true);
            region.mesh = meshes_of_cell(&tiles, transform.origin, region.layers, self.coordinates)
                .into_iter()
                .find(|mesh| {
                    region.fits(mesh)
                        && (!may_differ || lies_on(mesh, rid, &region, self.coordinates))
                });
        }
        region
    }

    fn nearest_on(&self, region: Rid, place: Vec3) -> Option<Vec3> {
        let (mut query, result) = (
            NavigationPathQueryParameters2D::new_gd(),
            NavigationPathQueryResult2D::new_gd(),
        );
        query.set_map(self.world.get_navigation_map());
        query.set_included_regions(&array![region]);
        query.set_navigation_layers(u32::MAX);
        query.set_start_position(self.coordinates.to_pixels(place));
        query.set_target_position(self.coordinates.to_pixels(place));
        server().query_path(&query, &result);
        result
            .get_path()
            .get(0)
            .map(|it| self.coordinates.to_metres(it))
    }

    fn transform_of(&self, owner: &NodeHandle) -> Option<Affine3A> {
        match owner {
            NodeHandle::TwoD(node) if is_live(node) => {
                Some(to_affine(node.get_global_transform(), self.coordinates))
            }
            _ => None,
        }
    }

    fn links(&self) -> Array<Rid> {
        server().map_get_links(self.world.get_navigation_map())
    }

    fn link_version(&self, link: Rid) -> u32 {
        server().link_get_iteration_id(link)
    }

    fn link(&self, link: Rid) -> Option<MapLink> {
        let server = server();
        let owner = navigation::owner(server.link_get_owner_id(link));
        let placed = || LinkPlace::of(owner?, self.coordinates()).map(|place| place.ends);
        let given = || {
            [
                server.link_get_start_position(link),
                server.link_get_end_position(link),
            ]
            .map(|it| self.coordinates.to_metres(it))
        };
        server.link_get_enabled(link).then(|| MapLink {
            ends: placed().unwrap_or_else(given),
            owner,
            layers: server.link_get_navigation_layers(link),
            is_two_way: server.link_is_bidirectional(link),
            costs: [
                to_f32(server.link_get_travel_cost(link)),
                to_f32(server.link_get_enter_cost(link)),
            ],
        })
    }

    fn link_reach(&self) -> f32 {
        to_f32(server().map_get_link_connection_radius(self.world.get_navigation_map()))
            / self.coordinates.pixels_per_meter
    }
}

fn server() -> Gd<NavigationServer2D> {
    NavigationServer2D::singleton()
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

fn to_affine(transform: Transform2D, coordinates: Coordinates) -> Affine3A {
    let [x, z] = [transform.a, transform.b].map(|axis| Vec3A::from(on_ground(axis)));
    Affine3A::from_cols(
        x,
        Vec3A::Y,
        z,
        coordinates.to_metres(transform.origin).into(),
    )
}

/// What the tile set gives for the cell at `centre`, on those navigation layers.
fn meshes_of_cell(
    tiles: &Gd<TileMapLayer>,
    centre: Vector2,
    layers: u32,
    coordinates: Coordinates,
) -> Vec<Mesh> {
    let cell = tiles.local_to_map(tiles.to_local(centre));
    let Some((tile_set, tile)) = tiles.get_tile_set().zip(tiles.get_cell_tile_data(cell)) else {
        return Vec::new();
    };
    (0..tile_set.get_navigation_layers_count())
        .filter(|&layer| tile_set.get_navigation_layer_layers(layer) == layers)
        .filter_map(|layer| {
            (tile.get_navigation_polygon_ex(layer))
                .flip_h(tiles.is_cell_flipped_h(cell))
                .flip_v(tiles.is_cell_flipped_v(cell))
                .transpose(tiles.is_cell_transposed(cell))
                .done()
        })
        .map(|polygon| Mesh::TwoD(polygon, coordinates))
        .collect()
}

/// A script may give a cell another polygon at run time, which only the server then knows.
fn lies_on(mesh: &Mesh, rid: Rid, region: &MapRegion, coordinates: Coordinates) -> bool {
    (mesh
        .polygons(0..mesh.len(), region.transform, 0)
        .into_iter())
    .all(|polygon| {
        let centre = polygon.corners.iter().sum::<Vec3>() / polygon.corners.len() as f32;
        (polygon.corners.into_iter().chain([centre]))
            .map(|point| coordinates.to_pixels(point))
            .all(|point| {
                server()
                    .region_get_closest_point(rid, point)
                    .distance_to(point)
                    < ON_REGION
            })
    })
}
