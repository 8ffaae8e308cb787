//! Removes the loops from a course that the shore of a small city has folded back on itself.

use super::routing::Leg;

/// Returns `route` with no ring in the same street as the ring before it, and no loop between two
/// rings. A player would simply skip a loop, and a pilot that follows one loses its place.
pub fn untangled(route: &[Leg]) -> Vec<Leg> {
    let mut route = route.to_vec();
    let mut kept = vec![route[0]];
    // The index in `kept` of the last ring's leg, or of the start's.
    let mut last = 0;
    for index in 1..route.len() {
        // If the next leg's ring would share a street with the last ring, move it to this leg.
        if let Some(next) =
            route.get_mut(index + 1).filter(|next| is_same_street(next, &kept[last]))
            && let Some(height) = next.ring.take()
        {
            route[index].ring = Some(height);
        }
        let leg = route[index];
        if let Some(lap) = kept[last + 1..].iter().position(|earlier| earlier.from == leg.from) {
            kept.truncate(last + 1 + lap);
        }
        kept.push(leg);
        if leg.ring.is_some() {
            last = kept.len() - 1;
        }
    }
    kept
}

fn is_same_street(one: &Leg, other: &Leg) -> bool {
    one.middle().distance(other.middle()) < 1.0
}
