//! A 3D navigation map, and the meshes behind its regions.

use godot::classes::{
    GridMap, NavigationPathQueryParameters3D, NavigationPathQueryResult3D, NavigationRegion3D,
    NavigationServer3D,
};
use godot::prelude::*;
use squad_ai_core::Vec3;
use squad_ai_core::glam::Affine3A;

use super::Space3D;
use crate::precision::{to_core, to_engine, to_f32, to_real};
use crate::space::handle::is_live;
use crate::space::{
    LinkPlace, MapLink, MapRegion, Mesh, NavigationMap, NodeHandle, Space, live, navigation,
};

impl NavigationMap for Space3D {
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
            bounds: [bounds.position, bounds.end()].map(to_core),
            transform: to_affine(transform),
            travel_cost: to_f32(server.region_get_travel_cost(rid)),
            enter_cost: to_f32(server.region_get_enter_cost(rid)),
            owner: None,
            is_cell: false,
            mesh: None,
        };
        let owner = navigation::owner(server.region_get_owner_id(rid));
        if let Some(node) = owner
            .and_then(live::<NavigationRegion3D>)
            .filter(|it| it.get_rid() == rid)
        {
            (region.owner, region.transform) = (owner, to_affine(node.get_global_transform()));
            region.mesh = node.get_navigation_mesh().map(Mesh::ThreeD);
        } else if let Some(grid) = owner.and_then(live::<GridMap>) {
            (region.owner, region.is_cell) = (owner, true);
            region.mesh = mesh_of_cell(&grid, transform).filter(|mesh| region.fits(mesh));
        }
        region
    }

    fn nearest_on(&self, region: Rid, place: Vec3) -> Option<Vec3> {
        let (mut query, result) = (
            NavigationPathQueryParameters3D::new_gd(),
            NavigationPathQueryResult3D::new_gd(),
        );
        query.set_map(self.world.get_navigation_map());
        query.set_included_regions(&array![region]);
        query.set_navigation_layers(u32::MAX);
        query.set_start_position(to_engine(place));
        query.set_target_position(to_engine(place));
        server().query_path(&query, &result);
        result.get_path().get(0).map(to_core)
    }

    fn transform_of(&self, owner: &NodeHandle) -> Option<Affine3A> {
        match owner {
            NodeHandle::ThreeD(node) if is_live(node) => {
                Some(to_affine(node.get_global_transform()))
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
            .map(to_core)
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
    }
}

fn server() -> Gd<NavigationServer3D> {
    NavigationServer3D::singleton()
}

pub fn exists(owner: &Gd<Node>) -> bool {
    match owner.clone().try_cast::<NavigationRegion3D>() {
        Ok(region) => (region.get_navigation_mesh()).is_some_and(|it| it.get_polygon_count() > 0),
        Err(owner) => (owner.try_cast::<GridMap>()).is_ok_and(|grid| grid.is_baking_navigation()),
    }
}

fn to_affine(transform: Transform3D) -> Affine3A {
    let Transform3D { basis, origin } = transform;
    let [x, y, z, origin] =
        [basis.col_a(), basis.col_b(), basis.col_c(), origin].map(|it| to_core(it).into());
    Affine3A::from_cols(x, y, z, origin)
}

/// The mesh of the cell whose region has this transform.
fn mesh_of_cell(grid: &Gd<GridMap>, transform: Transform3D) -> Option<Mesh> {
    let (library, placed) = (grid.get_mesh_library()?, grid.get_global_transform());
    if placed.basis.determinant() == 0.0 {
        return None;
    }
    let (items, origin) = (
        library.get_item_list(),
        placed.affine_inverse() * transform.origin,
    );
    let nearest =
        grid.local_to_map(origin - grid.map_to_local(Vector3i::ZERO) + grid.get_cell_size() / 2.0);
    // An item may shift its mesh into the next cell.
    let step = |index: i32| [0, 1, -1][index as usize % 3];
    let mut cells = (0..27).map(|it| nearest + Vector3i::new(step(it), step(it / 3), step(it / 9)));
    cells.find_map(|cell| {
        let item = Some(grid.get_cell_item(cell)).filter(|item| items.as_slice().contains(item))?;
        let basis = grid.get_cell_item_basis(cell) * to_real(grid.get_cell_scale());
        let own = Transform3D::new(basis, grid.map_to_local(cell))
            * library.get_item_navigation_mesh_transform(item).origin;
        let mesh = library.get_item_navigation_mesh(item)?;
        (own.distance_to(origin) < 0.01).then_some(Mesh::ThreeD(mesh))
    })
}
