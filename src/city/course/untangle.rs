//! Mends a course that the shore of a small city has folded back on itself.

use super::siting::Leg;

/// `walk` with no ring in the same street as the ring before it, and with no lap between two rings.
/// A player would simply skip a lap, and a pilot that follows it loses its place.
pub fn untangled(walk: &[Leg]) -> Vec<Leg> {
    let mut walk = walk.to_vec();
    let mut kept = vec![walk[0]];
    // The index in `kept` of the last ring's leg, or of the start's.
    let mut last = 0;
    for index in 1..walk.len() {
        // A ring that has come round to the last one is hung a street earlier.
        if let Some(next) = walk.get_mut(index + 1).filter(|next| is_same_street(next, &kept[last]))
            && let Some(height) = next.ring.take()
        {
            walk[index].ring = Some(height);
        }
        let leg = walk[index];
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
