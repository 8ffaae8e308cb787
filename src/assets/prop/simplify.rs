//! Fewer vertices and triangles, through meshopt.

use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::model::{Model, Vertex};

impl Model {
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.indices.len() / 3).sum()
    }

    /// To at most `budget` triangles, shared out among the parts as they are now.
    pub fn simplify(&mut self, budget: usize) {
        let total = self.triangles();
        if total <= budget {
            return;
        }
        for part in &mut self.parts {
            let Ok(places) = VertexDataAdapter::new(
                bytemuck::cast_slice(&part.vertices),
                size_of::<Vertex>(),
                0,
            ) else {
                continue;
            };
            let wanted = (part.indices.len() / 3 * budget / total) * 3;
            // Seams of the texture are kept if they can be, then crossed, and only then ignored.
            let careful =
                [SimplifyOptions::None, SimplifyOptions::Permissive | SimplifyOptions::Prune]
                    .into_iter()
                    .map(|options| {
                        meshopt::simplify(&part.indices, &places, wanted, 0.05, options, None)
                    });
            let mut indices = careful
                .into_iter()
                .find(|indices| (1..=wanted).contains(&indices.len()))
                .unwrap_or_else(|| {
                    meshopt::simplify_sloppy(&part.indices, &places, wanted, 1.0, None)
                });
            meshopt::optimize_vertex_cache_in_place(&mut indices, part.vertices.len());
            part.vertices = meshopt::optimize_vertex_fetch(&mut indices, &part.vertices);
            part.indices = indices;
        }
        self.parts.retain(|part| !part.indices.is_empty());
    }
}
