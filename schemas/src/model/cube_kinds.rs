//! A table of kinds of cube, by id and by mark.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use super::{CubeId, CubeRules, Drawing, Jewel, Mark, Matching, Token, keyed_map};
use crate::{Code, Document, Fault, Kind, defaults};

type Definitions = BTreeMap<CubeId, Arc<CubeRules>>;

/// The kinds of cube that a stage can meet. Arrows, crosses, suns and greys are always among them, and are
/// written out only where a project has changed them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Definitions", into = "Definitions")]
pub struct CubeKinds(Option<Arc<Table>>);

#[derive(Debug, PartialEq)]
struct Table {
    /// The kinds that are not as every game has them.
    own: Definitions,
    /// By id.
    all: Vec<LinkedKind>,
    /// For each ASCII sign, the position of its kind in `all`.
    by_sign: [Option<u16>; 128],
}

/// A kind in a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkedKind {
    /// Its id.
    pub id: CubeId,
    /// Its mark, pointing up.
    pub upright: Mark,
    rules: Arc<CubeRules>,
}

impl Deref for LinkedKind {
    type Target = CubeRules;

    fn deref(&self) -> &CubeRules {
        &self.rules
    }
}

impl LinkedKind {
    /// Whether goals and events about that kind count this one.
    pub fn counts_toward(&self, id: CubeId) -> bool {
        self.id == id || self.counts_as == Some(id)
    }

    /// A cube of this kind that points up. It has this colour, if its kind has any.
    pub fn token(&self, color: Jewel) -> Token {
        Token { color: self.has_color().then_some(color), mark: Some(self.upright) }
    }
}

/// The kinds that the rules name themselves. [`Cube`](super::Cube) has a form of its own for each, so their marks are fixed.
const STANDARD_IDS: [&str; 4] = ["arrow", "cross", "grey", "sun"];

static STANDARD: LazyLock<Definitions> = LazyLock::new(|| {
    let files = defaults::at_home(Kind::Cube).filter(|file| STANDARD_IDS.contains(&file.id()));
    let definition = |file: &Arc<crate::SourceFile>| match file.document()? {
        Document::Cube(kind) => Some((file.id().into(), kind.rules.clone())),
        _ => None,
    };
    files.filter_map(definition).collect()
});

impl Table {
    fn new(own: Definitions) -> Self {
        let mut merged = STANDARD.clone();
        merged.extend(own.clone());
        let linked = |(id, rules): (CubeId, Arc<CubeRules>)| {
            Some(LinkedKind { id, upright: Mark::read(&rules.mark).ok()?, rules })
        };
        let all: Vec<_> = merged.into_iter().filter_map(linked).collect();
        let mut by_sign = [None; 128];
        // The default kinds claim their signs first, so that a clash is reported in the project's own file.
        let is_default =
            |kind: &LinkedKind| defaults::defining(Kind::Cube, kind.id.as_str()).is_some();
        let (standard, others): (Vec<_>, _) =
            (0..=u16::MAX).zip(&all).partition(|(_, kind)| is_default(kind));
        for (index, kind) in standard.into_iter().chain(others) {
            kind.mark.bytes().for_each(|sign| _ = by_sign[usize::from(sign)].get_or_insert(index));
        }
        Self { own, all, by_sign }
    }
}

// No figure of a kind is a float.
impl Eq for CubeKinds {}

impl From<Definitions> for CubeKinds {
    fn from(mut own: Definitions) -> Self {
        own.retain(|id, rules| STANDARD.get(id) != Some(rules));
        Self((!own.is_empty()).then(|| Table::new(own).into()))
    }
}

impl From<CubeKinds> for Definitions {
    fn from(kinds: CubeKinds) -> Self {
        kinds.table().own.clone()
    }
}

impl JsonSchema for CubeKinds {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "CubeKinds".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        keyed_map::<CubeId, CubeRules>(generator)
    }
}

impl CubeKinds {
    fn table(&self) -> &Table {
        static BARE: LazyLock<Table> = LazyLock::new(|| Table::new(Definitions::new()));
        self.0.as_deref().unwrap_or_else(|| &BARE)
    }

    /// Whether it has only the arrow, the cross, the sun and the grey, as every game has them.
    pub fn is_standard(&self) -> bool {
        self.0.is_none()
    }

    /// Every kind, by id.
    pub fn iter(&self) -> impl Iterator<Item = &LinkedKind> + Clone {
        self.table().all.iter()
    }

    /// The kind with this id.
    pub fn get(&self, id: CubeId) -> Option<&LinkedKind> {
        let all = &self.table().all;
        all.get(all.binary_search_by_key(&id, |kind| kind.id).ok()?)
    }

    /// A cube's kind, unless it is plain.
    pub fn of(&self, token: Token) -> Option<&LinkedKind> {
        self.with_sign(token.mark?.sign())
    }

    fn with_sign(&self, sign: char) -> Option<&LinkedKind> {
        let table = self.table();
        table.all.get(usize::from((*table.by_sign.get(sign as usize)?)?))
    }

    /// What a cube makes a chain or a line with.
    pub fn matching(&self, token: Token) -> Matching {
        self.of(token).map_or(Matching::OwnColor, |kind| kind.matching())
    }

    /// A cube as it is once it has become this kind, or else plain. If that needs a colour and it has none, it takes `color`.
    pub fn changed(&self, token: Token, to: Option<CubeId>, color: Jewel) -> Token {
        let color = token.color.unwrap_or(color);
        to.and_then(|id| self.get(id)).map_or(color.into(), |kind| kind.token(color))
    }

    /// The cube that a word on a board stands for, where `color` reads the sign of a colour.
    pub(super) fn read(&self, word: &str, color: impl Fn(char) -> Option<Jewel>) -> Option<Token> {
        let mut signs = word.chars().peekable();
        let color = signs.peek().copied().and_then(color).inspect(|_| _ = signs.next());
        let Some(sign) = signs.next() else { return color.map(Token::from) };
        let kind = self.with_sign(sign).filter(|kind| kind.has_color() == color.is_some())?;
        let mark = kind.upright.facings().find(|mark| mark.sign() == sign);
        signs.next().is_none().then_some(Token { color, mark })
    }

    /// The kinds whose marks are on a drawn board.
    pub fn drawn_on<'a>(&'a self, drawing: &'a Drawing) -> impl Iterator<Item = CubeId> {
        let signs = drawing.0.iter().flat_map(|row| row.0.chars());
        signs.filter_map(|sign| Some(self.with_sign(sign)?.id))
    }

    /// The part of this table that has these kinds, and all that they name.
    pub fn needed_for(&self, named: impl IntoIterator<Item = CubeId>) -> Self {
        let (own, mut needed) = (&self.table().own, Definitions::new());
        let mut open: Vec<_> = named.into_iter().chain(STANDARD.keys().copied()).collect();
        while let Some(id) = open.pop() {
            if let Some(rules) = own.get(&id).filter(|_| !needed.contains_key(&id)) {
                open.extend(rules.named_kinds());
                needed.insert(id, rules.clone());
            }
        }
        needed.into()
    }

    /// Whether the cubes of a game begun under `self` can go on under `next`.
    pub(super) fn continues_as(&self, next: &Self) -> bool {
        let is_kept = |kind: &LinkedKind| next.get(kind.id).is_some_and(|it| kind.is_built_as(it));
        self == next || self.iter().all(is_kept)
    }

    /// What is wrong with one kind, among the others. Paths start at the kind.
    pub(crate) fn faults_of(&self, id: CubeId) -> Vec<Fault> {
        let Some(kind) = self.get(id) else { return Vec::new() };
        let mut faults = Vec::new();
        let rival = kind
            .mark
            .chars()
            .find_map(|sign| Some((sign, self.with_sign(sign).filter(|other| other.id != id)?.id)));
        let is_changed = |usual: &&Arc<CubeRules>| {
            (&usual.mark, usual.has_color()) != (&kind.mark, kind.has_color())
        };
        if STANDARD.get(&id).filter(is_changed).is_some() {
            let message = format!(
                "the rules make `{id}` themselves, so it keeps its mark, and its colour or its lack of one"
            );
            let help = "put that back, or give this kind an id of its own";
            faults.push(Fault::new(Code::Contradiction, message, help).at("mark"));
        } else if let Some((sign, other)) = rival {
            let message = format!("`{sign}` is the mark of `{other}` too");
            faults.push(Fault::new(Code::RepeatedId, message, "give each its own").at("mark"));
        }
        let heirs = std::iter::successors(Some(kind), |kind| self.get(kind.successor()?));
        let comes_back = heirs.skip(1).take(self.table().all.len()).any(|heir| heir.id == id);
        if comes_back && kind.matching() != Matching::Never {
            let message =
                format!("hits turn `{id}` back into itself, so its chains would never end");
            let help = "let one of the kinds that it becomes clear, or become plain";
            faults.push(Fault::new(Code::Endless, message, help).at("armor/then"));
        }
        faults
    }

    /// What is wrong with a table that was read whole, rather than linked.
    pub(super) fn faults(&self) -> Vec<Fault> {
        let placed = |(id, rules): (&CubeId, &Arc<CubeRules>)| {
            let faults = rules.faults().into_iter().chain(self.faults_of(*id));
            let path = crate::ron::ValuePath::from("cubes").key(id.as_str());
            Vec::from_iter(faults.map(|fault| fault.at(path.clone())))
        };
        self.table().own.iter().flat_map(placed).collect()
    }
}
