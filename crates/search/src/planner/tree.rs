//! A tree of steps that keeps a game for only some of its nodes, and replays the rest.

use crate::actions::step::Step;
use chipwright_rules::Game;

pub(crate) type NodeId = u32;

const NONE: u32 = u32::MAX;
/// No node is more than this many steps from a kept game.
const SPACING: u8 = 6;

#[derive(Clone, Copy)]
struct Node<T> {
    parent: NodeId,
    step: Step,
    /// Steps since the last ancestor with a kept game.
    since_kept: u8,
    kept: u32,
    notes: T,
}

pub(crate) struct Tree<T> {
    nodes: Vec<Node<T>>,
    kept: Vec<Game>,
    kept_bytes: usize,
    /// The games of nodes visited lately, each in the place that its number gives.
    recent: Vec<(NodeId, Game)>,
    game_bytes: usize,
    path: Vec<Step>,
}

impl<T: Copy> Tree<T> {
    pub(crate) const ROOT: NodeId = 0;

    pub(crate) fn new(root: &Game, notes: T, memory: usize) -> Self {
        let mut root = root.clone();
        let game_bytes = root.shrink();
        let recent = (memory / 8).min(2 << 20) / game_bytes;
        Self {
            nodes: vec![Node {
                parent: NONE,
                step: Step::SETTLE,
                since_kept: 0,
                kept: 0,
                notes,
            }],
            recent: vec![(NONE, root.clone()); recent.max(1)],
            kept: vec![root],
            kept_bytes: game_bytes,
            game_bytes,
            path: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.kept_bytes
            + self.recent.len() * self.game_bytes
            + self.nodes.capacity() * size_of::<Node<T>>()
    }

    pub(crate) fn add(&mut self, parent: NodeId, step: Step, notes: T) -> NodeId {
        let since_kept = self.nodes[parent as usize].since_kept + 1;
        self.nodes.push(Node {
            parent,
            step,
            since_kept,
            kept: NONE,
            notes,
        });
        self.nodes.len() as NodeId - 1
    }

    pub(crate) fn notes(&self, id: NodeId) -> T {
        self.nodes[id as usize].notes
    }

    /// Makes `game` the node's game, ready for children to be added.
    pub(crate) fn visit(&mut self, id: NodeId, game: &mut Game) {
        let mut at = id;
        let source = loop {
            let (node, recent) = (
                &self.nodes[at as usize],
                &self.recent[at as usize % self.recent.len()],
            );
            if recent.0 == at {
                break &recent.1;
            } else if node.kept != NONE {
                break &self.kept[node.kept as usize];
            }
            self.path.push(node.step);
            at = node.parent;
        };
        game.clone_from(source);
        while let Some(step) = self.path.pop() {
            step.play(game);
        }
        let node = &mut self.nodes[id as usize];
        if node.since_kept >= SPACING {
            (node.since_kept, node.kept) = (0, self.kept.len() as u32);
            let mut copy = self.kept[0].clone();
            copy.clone_from(game);
            self.kept_bytes += copy.shrink();
            self.kept.push(copy);
        } else {
            let place = id as usize % self.recent.len();
            self.recent[place].0 = id;
            self.recent[place].1.clone_from(game);
        }
    }

    /// The steps from the root to a node, each with its notes.
    pub(crate) fn lineage(&self, id: NodeId) -> Vec<(Step, T)> {
        let ancestors = std::iter::successors(Some(&self.nodes[id as usize]), |node| {
            self.nodes.get(node.parent as usize)
        });
        let mut steps: Vec<(Step, T)> = ancestors
            .take_while(|node| node.parent != NONE)
            .map(|node| (node.step, node.notes))
            .collect();
        steps.reverse();
        steps
    }

    pub(crate) fn steps_to(&self, id: NodeId) -> Vec<Step> {
        self.lineage(id).into_iter().map(|link| link.0).collect()
    }
}
