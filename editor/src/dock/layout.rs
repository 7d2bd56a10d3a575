//! How the panels are arranged. Each is always there, once.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Pane {
    Files,
    Form,
    Text,
    Game,
    Problems,
    Uses,
    Inspector,
    Balance,
    Graph,
    Variables,
}

impl Pane {
    const ALL: [Self; 10] = [
        Self::Files,
        Self::Form,
        Self::Text,
        Self::Game,
        Self::Problems,
        Self::Uses,
        Self::Inspector,
        Self::Balance,
        Self::Graph,
        Self::Variables,
    ];

    pub fn title(self) -> String {
        match self {
            Self::Files => t!("layout.files"),
            Self::Form => t!("layout.form"),
            Self::Text => t!("layout.ron"),
            Self::Game => t!("layout.preview"),
            Self::Problems => t!("layout.problems"),
            Self::Uses => t!("layout.uses"),
            Self::Inspector => t!("layout.inspector"),
            Self::Balance => t!("layout.balance"),
            Self::Graph => t!("layout.graph"),
            Self::Variables => t!("layout.variables"),
        }
    }
}

/// Where a panel is dropped on a group of tabs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Among,
    Left,
    Right,
    Above,
    Below,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Layout {
    Tabs {
        panes: Vec<Pane>,
        shown: usize,
    },
    /// Two parts, side by side or one above the other, and the first one's share of the room.
    Split {
        is_row: bool,
        share: f32,
        parts: Box<[Layout; 2]>,
    },
}

fn tabs(panes: &[Pane]) -> Layout {
    Layout::Tabs { panes: panes.to_vec(), shown: 0 }
}

fn split(is_row: bool, share: f32, first: Layout, second: Layout) -> Layout {
    Layout::Split { is_row, share, parts: Box::new([first, second]) }
}

impl Layout {
    pub fn standard() -> Self {
        Self::around(tabs(&[Pane::Form, Pane::Text, Pane::Graph]))
    }

    pub fn form_above_text() -> Self {
        Self::around(split(false, 0.6, tabs(&[Pane::Form, Pane::Graph]), tabs(&[Pane::Text])))
    }

    fn around(middle: Self) -> Self {
        let reports =
            tabs(&[Pane::Problems, Pane::Uses, Pane::Inspector, Pane::Balance, Pane::Variables]);
        let right = split(false, 0.71, tabs(&[Pane::Game]), reports);
        split(true, 0.15, tabs(&[Pane::Files]), split(true, 0.54, middle, right))
    }

    fn groups(&mut self) -> Vec<(&mut Vec<Pane>, &mut usize)> {
        match self {
            Self::Tabs { panes, shown } => vec![(panes, shown)],
            Self::Split { parts, .. } => parts.iter_mut().flat_map(Self::groups).collect(),
        }
    }

    /// Makes a stored layout sound: one from an earlier version lacks the panels added since.
    pub fn mend(&mut self) {
        let mut seen = Vec::new();
        for (panes, _) in self.groups() {
            panes.retain(|pane| {
                !seen.contains(pane) && {
                    seen.push(*pane);
                    true
                }
            });
        }
        if let Some((panes, _)) = self.groups().pop() {
            panes.extend(Pane::ALL.iter().filter(|pane| !seen.contains(pane)));
        }
        self.prune();
    }

    /// Brings a panel to the front of its group.
    pub fn show(&mut self, pane: Pane) {
        for (panes, shown) in self.groups() {
            *shown = panes.iter().position(|other| *other == pane).unwrap_or(*shown);
        }
    }

    pub fn is_shown(&mut self, pane: Pane) -> bool {
        self.groups().iter().any(|(panes, shown)| panes.get(**shown) == Some(&pane))
    }

    /// Moves a panel to, or beside, the group that has `neighbour`.
    pub(super) fn dock(&mut self, pane: Pane, neighbour: Pane, zone: Zone) {
        self.groups().into_iter().for_each(|(panes, _)| panes.retain(|other| *other != pane));
        self.place(pane, neighbour, zone);
        self.prune();
        self.show(pane);
    }

    fn place(&mut self, pane: Pane, neighbour: Pane, zone: Zone) {
        match self {
            Self::Split { parts, .. } => {
                parts.iter_mut().for_each(|part| part.place(pane, neighbour, zone))
            }
            Self::Tabs { panes, .. } if !panes.contains(&neighbour) => {}
            Self::Tabs { panes, .. } if zone == Zone::Among => panes.push(pane),
            Self::Tabs { .. } => {
                let (is_row, old, new) =
                    (matches!(zone, Zone::Left | Zone::Right), self.clone(), tabs(&[pane]));
                let is_first = matches!(zone, Zone::Left | Zone::Above);
                *self = if is_first {
                    split(is_row, 0.5, new, old)
                } else {
                    split(is_row, 0.5, old, new)
                };
            }
        }
    }

    /// Gives the room of each empty group to its neighbour.
    fn prune(&mut self) {
        match self {
            Self::Tabs { panes, shown } => *shown = (*shown).min(panes.len().saturating_sub(1)),
            Self::Split { parts, .. } => {
                parts.iter_mut().for_each(Self::prune);
                let is_empty =
                    |part: &Self| matches!(part, Self::Tabs { panes, .. } if panes.is_empty());
                if let Some(empty) = parts.iter().position(is_empty) {
                    *self = parts[1 - empty].clone();
                }
            }
        }
    }
}
