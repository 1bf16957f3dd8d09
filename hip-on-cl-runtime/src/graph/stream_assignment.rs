//! Splits a graph into chains, each for a stream of its own, so that no node is queued behind one that it does not
//! depend on. A stream is free again for the nodes that follow its last one.

/// A GPU runs no more branches at once either. Further ones share streams.
const MOST_STREAMS: usize = 64;

/// Takes each node's dependencies, which are earlier nodes, and gives each node's stream. The first is in stream 0.
pub fn assign(dependencies: &[&[usize]]) -> Vec<usize> {
    let mut dependents_left = vec![0_usize; dependencies.len()];
    dependencies.iter().copied().flatten().for_each(|&node| dependents_left[node] += 1);
    // For each node, the streams that end in it or in an ancestor, and that it has yet to hand on.
    let mut spare: Vec<Vec<usize>> = Vec::new();
    let mut new_streams = (0..MOST_STREAMS).cycle();
    let place = |before: &&[usize]| {
        let stream = before.iter().find_map(|&node| spare[node].pop()).or_else(|| new_streams.next()).unwrap_or(0);
        let mut inherited = Vec::new();
        for &node in *before {
            dependents_left[node] -= 1;
            if dependents_left[node] == 0 {
                inherited.append(&mut spare[node]);
            }
        }
        inherited.truncate(MOST_STREAMS);
        inherited.push(stream);
        spare.push(inherited);
        stream
    };
    dependencies.iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_takes_one_stream_and_branches_one_each() {
        assert_eq!(assign(&[&[], &[0], &[1]]), [0, 0, 0]);
        assert_eq!(assign(&[&[], &[], &[0], &[1]]), [0, 1, 0, 1]);
    }

    #[test]
    fn streams_serve_again_after_a_join() {
        assert_eq!(assign(&[&[], &[0], &[0], &[1, 2], &[3], &[3], &[4, 5]]), [0, 0, 1, 0, 0, 1, 0]);
    }
}
