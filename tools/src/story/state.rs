//! Which fields a story's state has, and its conditions as guards on them.

use std::collections::{BTreeSet, HashMap};

use rorocube_schemas::{
    Content, Document,
    model::{Actor, Beat, CampaignId, CharacterId, Condition, Counter, StageId, VariableId, Wing},
};

use super::{
    graph::Graph,
    logic::{Change, Depth, Domain, Field, Guard},
};

/// What a field stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Meaning<'a> {
    Variable(&'a VariableId),
    Won(&'a StageId),
    Stars(&'a StageId),
    Player,
    /// The actor who stands there, or 0 for nobody.
    Standing(Wing),
    /// The position of the stage that a climb goes on from, or 0 if there is none.
    Climb(&'a CampaignId),
    Climber(&'a CampaignId),
    /// Whether the moment at this position has been set off, in the game being played.
    Caused(usize),
    Finished,
}

/// The part of a [`rorocube_story::Setting`] that a point in the graph fixes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Whereabouts<'a> {
    pub campaign: Option<&'a CampaignId>,
    pub is_duel: bool,
}

pub(super) struct Builder<'a> {
    pub content: &'a Content,
    pub graph: Graph,
    fields: HashMap<Meaning<'a>, Field>,
    /// The stages whose wins or stars some condition asks about.
    pub asked_about: BTreeSet<&'a StageId>,
    /// The scripts that some jump leads to.
    pub jumped_to: BTreeSet<&'a str>,
    /// The most marks that the graph may have. Each use of a script is a copy of it.
    pub room: usize,
}

/// Visits every condition that the game can ask.
pub(super) fn conditions<'a>(content: &'a Content, visit: &mut impl FnMut(&'a Condition)) {
    let mut all = Vec::new();
    for document in content.sources.values().filter_map(|file| file.document()) {
        match document {
            Document::Dialogue(dialogue) => dialogue.walk(&mut |_, beat| match beat {
                Beat::If(branch) => all.push(&branch.when),
                Beat::Choice(choice) => all.extend(choice.options.iter().flat_map(|it| &it.when)),
                _ => {}
            }),
            Document::Stage(stage) => {
                all.extend(stage.moments.iter().flat_map(|it| &it.only_if).chain(&stage.opens_when))
            }
            Document::Campaign(campaign) => {
                all.extend(campaign.chapters.iter().flat_map(|it| &it.opens_when));
                all.extend(campaign.endings.iter().flat_map(|it| &it.when));
            }
            Document::Character(it) => all.extend(it.lines.iter().flat_map(|it| &it.only_if)),
            _ => {}
        }
    }
    all.into_iter().for_each(|condition| condition.walk(visit));
}

impl<'a> Builder<'a> {
    pub fn new(content: &'a Content, room: usize) -> Self {
        let (mut asked_about, mut counts_stars) = (BTreeSet::new(), false);
        conditions(content, &mut |condition| match condition {
            Condition::Won(stage) | Condition::Stars(stage, _) => _ = asked_about.insert(stage),
            Condition::TotalStars(_) => counts_stars = true,
            _ => {}
        });
        let starred =
            content.stages.iter().filter(|(_, it)| counts_stars && !it.stage.stars.is_empty());
        asked_about.extend(starred.map(|(id, _)| id));
        let mut jumped_to = BTreeSet::new();
        for dialogue in content.dialogues.values() {
            dialogue.walk(&mut |_, beat| {
                if let Beat::Jump(id) = beat {
                    jumped_to.insert(id.0.as_str());
                }
            });
        }
        let graph = Graph::default();
        Self { content, graph, fields: HashMap::new(), asked_about, jumped_to, room }
    }

    /// Fields are numbered as the story first meets them, which keeps related ones together and the diagrams small.
    pub fn field(&mut self, meaning: Meaning<'a>) -> Field {
        if let Some(known) = self.fields.get(&meaning) {
            return *known;
        }
        let content = self.content;
        let characters = content.characters.len() as u64;
        let (largest, start) = match &meaning {
            Meaning::Variable(id) => {
                let Counter { start, min, max } = self.counter(id);
                (max.abs_diff(min).into(), start.abs_diff(min).into())
            }
            Meaning::Won(_) | Meaning::Caused(_) | Meaning::Finished => (1, 0),
            Meaning::Stars(id) => (content.stages[*id].stage.stars.len() as u64, 0),
            Meaning::Player => (characters, self.character(&content.game.cast[0])),
            Meaning::Climber(_) => (characters, 0),
            Meaning::Standing(_) => (characters + 1, 0),
            Meaning::Climb(id) => (content.campaigns[*id].stages().count() as u64, 0),
        };
        let depth = match meaning {
            Meaning::Standing(_) | Meaning::Caused(_) => Depth::Top,
            Meaning::Player | Meaning::Climber(_) | Meaning::Finished => Depth::Bottom,
            _ => Depth::Middle,
        };
        self.graph.fields.push(Domain { largest, start, depth });
        let field = Field(self.graph.fields.len() - 1);
        self.fields.insert(meaning.clone(), field);
        match meaning {
            Meaning::Won(id) => _ = self.field(Meaning::Stars(id)),
            Meaning::Stars(id) => _ = self.field(Meaning::Won(id)),
            _ => {}
        }
        field
    }

    fn counter(&self, id: &VariableId) -> Counter {
        self.content.story.variables[id.0.as_str()].as_counter()
    }

    /// A character's number, from 1.
    pub fn character(&self, id: &CharacterId) -> u64 {
        self.content.characters.range::<CharacterId, _>(..=id).count() as u64
    }

    pub fn actor(&self, who: &Actor) -> u64 {
        match who.0 == Actor::PLAYER {
            true => self.content.characters.len() as u64 + 1,
            false => self.character(&who.0.as_str().into()),
        }
    }

    pub fn is(&mut self, meaning: Meaning<'a>, value: u64) -> Guard {
        Guard::Is(self.field(meaning), value)
    }

    pub fn assign(&mut self, meaning: Meaning<'a>, value: u64) -> Change {
        Change::Assign(self.field(meaning), value)
    }

    pub fn add(&mut self, counter: &'a VariableId, amount: i32) -> Change {
        Change::Add(self.field(Meaning::Variable(counter)), amount.into())
    }

    pub fn playing(&mut self, id: &CharacterId) -> Guard {
        self.is(Meaning::Player, self.character(id))
    }

    /// The guard of a condition that may be absent.
    pub fn allowing(&mut self, condition: &'a Option<Condition>, at: Whereabouts) -> Guard {
        condition.as_ref().map_or(Guard::ALWAYS, |condition| self.guard(condition, at))
    }

    pub fn guard(&mut self, condition: &'a Condition, at: Whereabouts) -> Guard {
        match condition {
            Condition::Is(flag) => self.is(Meaning::Variable(flag), 1),
            Condition::AtLeast(counter, least) => self.at_least(counter, (*least).into()),
            Condition::AtMost(counter, most) => {
                self.at_least(counter, i64::from(*most) + 1).negated()
            }
            Condition::Won(stage) => self.is(Meaning::Won(stage), 1),
            Condition::Stars(stage, least) => {
                Guard::AtLeast(self.field(Meaning::Stars(stage)), (*least).into())
            }
            Condition::TotalStars(least) => {
                let starred =
                    self.content.stages.iter().filter(|(_, it)| !it.stage.stars.is_empty());
                let mut fields =
                    Vec::from_iter(starred.map(|(id, _)| self.field(Meaning::Stars(id))));
                fields.sort_by_key(|field| field.0);
                Guard::Sum(fields, (*least).into())
            }
            Condition::Playing(character) => self.playing(character),
            Condition::InCampaign(id) => Guard::constant(at.campaign == Some(id)),
            Condition::InDuel => Guard::constant(at.is_duel),
            Condition::Not(inner) => self.guard(inner, at).negated(),
            Condition::All(parts) => Guard::all(parts.iter().map(|part| self.guard(part, at))),
            Condition::Any(parts) => Guard::any(parts.iter().map(|part| self.guard(part, at))),
        }
    }

    fn at_least(&mut self, counter: &'a VariableId, least: i64) -> Guard {
        let above_min = (least - i64::from(self.counter(counter).min)).max(0);
        Guard::AtLeast(self.field(Meaning::Variable(counter)), above_min.unsigned_abs())
    }
}
