//! Where a campaign's scenes and stages go in its graph. The way through runs down the first column, and whatever
//! leads off it lies to the right.

use std::collections::{HashMap, HashSet};

use rorocube_schemas::{
    Content, Kind,
    model::{Beat, Campaign, Condition, DialogueId, StageId},
};
use rorocube_story::{is_picked_from, key_stage, scenes_before};
use rorocube_tools::project::ContentRef;

pub(super) struct Node {
    pub thing: ContentRef,
    /// Its column and its row.
    pub cell: (usize, usize),
    /// The position in the campaign's `endings` of the one that it plays.
    pub ending: Option<usize>,
    /// What must hold for a player to come to it.
    pub condition: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Link {
    Next,
    Loss,
    Jump,
}

#[derive(Default)]
pub(super) struct Layout {
    pub nodes: Vec<Node>,
    pub links: Vec<(usize, usize, Link)>,
    taken: HashSet<(usize, usize)>,
    rows: usize,
}

fn written<'a>(conditions: impl IntoIterator<Item = &'a Option<Condition>>) -> Option<String> {
    let parts = Vec::from_iter(conditions.into_iter().flatten().map(Condition::to_string));
    (!parts.is_empty()).then(|| parts.join(", "))
}

impl Layout {
    pub fn of(content: &Content, campaign: &Campaign) -> Self {
        let (mut layout, is_picked) = (Self::default(), is_picked_from(campaign));
        let opening = campaign.opening.as_ref().filter(|_| !is_picked);
        // The nodes from which a player can come to the next stage. One that is passed over adds to them.
        let mut last = Vec::from_iter(opening.map(|id| layout.below(Kind::Dialogue, &id.0, &[])));
        let mut wins = HashMap::<&StageId, usize>::new();
        for (index, chapter) in campaign.chapters.iter().enumerate() {
            for (position, id) in chapter.stages.iter().enumerate() {
                let Some(stage) = content.stages.get(id).map(|it| &it.stage) else { continue };
                let key =
                    key_stage(content, campaign, (index, position)).and_then(|key| wins.get(key));
                let (first, mut from) = (
                    layout.nodes.len(),
                    if is_picked { Vec::from_iter(key.copied()) } else { last.clone() },
                );
                for scene in scenes_before(content, Some(campaign), id) {
                    from = vec![layout.below(Kind::Dialogue, &scene.0, &from)];
                }
                let own = layout.below(Kind::Stage, &id.0, &from);
                if let Some(scene) = &stage.after_loss {
                    layout.beside(own, ContentRef::new(Kind::Dialogue, &scene.0), Link::Loss);
                }
                let won = stage
                    .after_win
                    .as_ref()
                    .map_or(own, |it| layout.below(Kind::Dialogue, &it.0, &[own]));
                layout.nodes[first].condition = written([&chapter.opens_when, &stage.opens_when]);
                last.retain(|_| layout.nodes[first].condition.is_some() && !is_picked);
                last.push(won);
                wins.insert(id, won);
            }
        }
        let named = campaign
            .endings
            .iter()
            .enumerate()
            .map(|(index, it)| (&it.dialogue, Some((index, it))));
        for (column, (script, ending)) in
            named.chain(campaign.ending.iter().map(|id| (id, None))).enumerate()
        {
            let after = ending.and_then(|(_, it)| wins.get(it.after.as_ref()?));
            let node =
                layout.add(ContentRef::new(Kind::Dialogue, &script.0), (column, layout.rows));
            (layout.nodes[node].ending, layout.nodes[node].condition) =
                (ending.map(|it| it.0), written(ending.map(|it| &it.1.when)));
            layout.links.extend(
                after
                    .map_or(&last[..], std::slice::from_ref)
                    .iter()
                    .map(|from| (*from, node, Link::Next)),
            );
        }
        layout.follow_jumps(content);
        layout
    }

    fn add(&mut self, thing: ContentRef, cell: (usize, usize)) -> usize {
        self.taken.insert(cell);
        self.nodes.push(Node { thing, cell, ending: None, condition: None });
        self.nodes.len() - 1
    }

    fn below(&mut self, kind: Kind, id: &str, from: &[usize]) -> usize {
        let node = self.add(ContentRef::new(kind, id), (0, self.rows));
        self.rows += 1;
        self.links.extend(from.iter().map(|from| (*from, node, Link::Next)));
        node
    }

    fn beside(&mut self, from: usize, thing: ContentRef, link: Link) -> usize {
        let (column, row) = self.nodes[from].cell;
        let free = (row..).map(|row| (column + 1, row)).find(|cell| !self.taken.contains(cell));
        let node = self.add(thing, free.unwrap_or_default());
        self.links.push((from, node, link));
        node
    }

    fn follow_jumps(&mut self, content: &Content) {
        let (mut placed, mut next) = (HashMap::new(), 0);
        while let Some(thing) = self.nodes.get(next).map(|node| node.thing.clone()) {
            let mut targets = Vec::new();
            if let Some(dialogue) = content
                .dialogues
                .get(&DialogueId(thing.id.clone()))
                .filter(|_| thing.kind == Kind::Dialogue)
            {
                placed.entry(thing).or_insert(next);
                dialogue.walk(&mut |_, beat| match beat {
                    Beat::Jump(id) => targets.push(ContentRef::new(Kind::Dialogue, &id.0)),
                    Beat::Practice(id) => targets.push(ContentRef::new(Kind::Stage, &id.0)),
                    _ => {}
                });
            }
            for target in targets {
                match placed.get(&target) {
                    Some(known) => self.links.push((next, *known, Link::Jump)),
                    None => {
                        _ = placed.insert(target.clone(), self.beside(next, target, Link::Jump))
                    }
                }
            }
            next += 1;
        }
    }
}
