//! Splits a graph into chains, each for a stream of its own, so that no node is queued behind one that it does not
//! depend on. A lane is free again for the nodes that follow its last one.

/// A GPU runs no more branches at once either. Further ones share lanes.
const MOST_LANES: usize = 64;

/// Takes each node's dependencies, which are earlier nodes, and gives each node's lane. The first is in lane 0.
pub fn assign(dependencies: &[&[usize]]) -> Vec<usize> {
    let mut dependents_left = vec![0_usize; dependencies.len()];
    dependencies.iter().copied().flatten().for_each(|&node| dependents_left[node] += 1);
    // For each node, the lanes that end in it or in an ancestor, and that it has yet to hand on.
    let mut spare: Vec<Vec<usize>> = Vec::new();
    let mut new_lanes = (0..MOST_LANES).cycle();
    let place = |before: &&[usize]| {
        let lane = before.iter().find_map(|&node| spare[node].pop()).or_else(|| new_lanes.next()).unwrap_or(0);
        let mut inherited = Vec::new();
        for &node in *before {
            dependents_left[node] -= 1;
            if dependents_left[node] == 0 {
                inherited.append(&mut spare[node]);
            }
        }
        inherited.truncate(MOST_LANES);
        inherited.push(lane);
        spare.push(inherited);
        lane
    };
    dependencies.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_takes_one_lane_and_branches_one_each() {
        assert_eq!(assign(&[&[], &[0], &[1]]), [0, 0, 0]);
        assert_eq!(assign(&[&[], &[], &[0], &[1]]), [0, 1, 0, 1]);
    }

    #[test]
    fn lanes_serve_again_after_a_join() {
        assert_eq!(assign(&[&[], &[0], &[0], &[1, 2], &[3], &[3], &[4, 5]]), [0, 0, 1, 0, 0, 1, 0]);
    }
}
