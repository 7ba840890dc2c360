//! Copies of 3D navigation meshes.

use godot::classes::{GridMap, NavigationMesh, NavigationRegion3D};
use godot::prelude::*;
use squad_ai_core::{GroundPolygon, Vec3};

use crate::space::coordinates::to_core;
use crate::space::navigation;

pub fn read(owner: &Gd<Node>) -> Option<Vec<GroundPolygon>> {
    match owner.clone().try_cast::<NavigationRegion3D>() {
        Ok(region) => Some(of_region(&region).unwrap_or_default()),
        Err(owner) => of_grid_map(&owner.try_cast().ok()?),
    }
}

pub fn exists(owner: &Gd<Node>) -> bool {
    match owner.clone().try_cast::<NavigationRegion3D>() {
        Ok(region) => (region.get_navigation_mesh()).is_some_and(|it| it.get_polygon_count() > 0),
        Err(owner) => (owner.try_cast::<GridMap>()).is_ok_and(|grid| grid.is_baking_navigation()),
    }
}

fn of_region(region: &Gd<NavigationRegion3D>) -> Option<Vec<GroundPolygon>> {
    Some(of_mesh(
        &region.get_navigation_mesh()?,
        region.get_global_transform(),
        region.get_navigation_layers(),
    ))
}

fn of_grid_map(grid: &Gd<GridMap>) -> Option<Vec<GroundPolygon>> {
    let library = grid.get_mesh_library()?;
    let items = library.get_item_list();
    let of_cell = |cell: Vector3i| {
        let item = Some(grid.get_cell_item(cell)).filter(|item| items.as_slice().contains(item))?;
        let basis = grid.get_cell_item_basis(cell) * grid.get_cell_scale();
        let transform = grid.get_global_transform()
            * Transform3D::new(basis, grid.map_to_local(cell))
            * library.get_item_navigation_mesh_transform(item);
        let mesh = library.get_item_navigation_mesh(item)?;
        let layers = library.get_item_navigation_layers(item);
        Some(of_mesh(&mesh, transform, layers))
    };
    let cells = grid.get_used_cells();
    Some(cells.iter_shared().filter_map(of_cell).flatten().collect())
}

fn of_mesh(mesh: &Gd<NavigationMesh>, transform: Transform3D, layers: u32) -> Vec<GroundPolygon> {
    let vertices: Vec<Vec3> = (mesh.get_vertices().as_slice().iter())
        .map(|&vertex| to_core(transform * vertex))
        .collect();
    let indices = (0..mesh.get_polygon_count()).map(|index| mesh.get_polygon(index));
    navigation::polygons(&vertices, indices, layers)
}
