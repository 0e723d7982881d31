//! Lets many positions share one search.

use anyhow::Result;
use moore_rules::Position;
use moore_solve::Search;

/// What setting up a search costs, in positions.
const OVERHEAD: u64 = 20_000;

/// Positions that are all below one root.
pub(super) struct Group {
    pub root: Position,
    pub members: Vec<usize>,
    cost: u64,
}

/// Groups the positions at `wanted`. A position joins a group if that costs no more than a search
/// of its own would. Fails, before anything is solved, if `plan` refuses some position alone.
pub(super) fn groups<'a>(
    positions: &[Position],
    mut wanted: Vec<usize>,
    plan: impl Fn(&Position) -> Result<Search<'a>>,
) -> Result<Vec<Group>> {
    let cost = |root: &Position| plan(root).map(|search| search.board().positions() + OVERHEAD);
    wanted.sort_by_key(|&at| std::cmp::Reverse((positions[at].heaps().len(), &positions[at])));
    let mut groups: Vec<Group> = Vec::new();
    for at in wanted {
        let position = &positions[at];
        let last =
            groups.last_mut().filter(|last| last.root.heaps().len() == position.heaps().len());
        if let Some(group) = last {
            let larger = group.root.heaps().iter().zip(position.heaps()).map(|(a, b)| *a.max(b));
            let root = Position::sorting(larger.collect::<Vec<_>>());
            if root == group.root {
                group.members.push(at);
                continue;
            }
            let apart = group.cost + cost(position)?;
            if let Some(together) = cost(&root).ok().filter(|&together| together <= apart) {
                (group.root, group.cost) = (root, together);
                group.members.push(at);
                continue;
            }
        }
        groups.push(Group { root: position.clone(), members: vec![at], cost: cost(position)? });
    }
    Ok(groups)
}
