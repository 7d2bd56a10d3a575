//! What cubes' actions do to a board. The rules of both families and the bots' forecasts all come here.

use rorocube_schemas::model::{
    Blow, Cell, CubeAction, CubeId, CubeKinds, Direction, Effect, Hit, Jewel, Source, Token,
};

use crate::Matrix;

/// A board that cubes have acted on, and what else their actions ask for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Aftermath {
    /// The cubes that an action can change: those that rest, and are in no chain, pair or rock.
    pub tokens: Matrix<Token>,
    /// The cells whose cubes have only changed colour.
    pub recolored: Vec<Cell>,
    /// The cells whose cubes have changed kind, and so start afresh.
    pub converted: Vec<Cell>,
    /// The cells whose cubes are to start chains of their own.
    pub kindled: Vec<Cell>,
    /// The stage effects to run.
    pub effects: Vec<Effect>,
    /// Whether an action has lost the stage.
    pub is_lost: bool,
}

/// The colour of the cube in a cell; or, if it has none, that of the nearest that has, the lowest and then leftmost first.
pub fn color_near(tokens: &Matrix<Token>, Cell(x, y): Cell) -> Jewel {
    let colored = tokens.filled().filter_map(|(cell, token)| Some((cell, token.color?)));
    let nearest = colored.min_by_key(|(cell, _)| cell.0.abs_diff(x) + cell.1.abs_diff(y));
    nearest.map_or(Jewel(0), |(_, color)| color)
}

impl Aftermath {
    /// A board on which nothing has acted yet.
    pub fn new(tokens: Matrix<Token>) -> Self {
        Self {
            tokens,
            recolored: Vec::new(),
            converted: Vec::new(),
            kindled: Vec::new(),
            effects: Vec::new(),
            is_lost: false,
        }
    }

    /// Runs the timer of the cube in a cell, and gives its kind; unless an earlier action has changed that kind.
    pub fn time_out(&mut self, cell: Cell, kinds: &CubeKinds) -> Option<CubeId> {
        let token = self.tokens.get(cell).filter(|_| !self.converted.contains(&cell))?;
        let kind = kinds.of(token)?;
        let source = Source { cell, token, color: color_near(&self.tokens, cell) };
        self.act(&kind.timer.as_ref()?.then, source, kinds);
        Some(kind.id)
    }

    /// Carries out a cube's actions. `Take` is left out, since each family takes cubes in its own way.
    pub fn act(&mut self, actions: &[CubeAction], source: Source, kinds: &CubeKinds) {
        for action in actions {
            let board = (self.tokens.size(), kinds);
            match action {
                CubeAction::Recolor(change) => {
                    let color = change.to.map_or(source.color, Jewel::from);
                    let cells = change.cells.cells(source, board, |cell| self.tokens.get(cell));
                    cells.into_iter().for_each(|cell| self.recolor(cell, color));
                }
                CubeAction::Convert(change) => {
                    let is_spared = |token| {
                        kinds.of(token).is_some_and(|it| it.blow(Hit::Item, 0) == Blow::Ignored)
                            && change.cells.kind().is_none()
                    };
                    for cell in change.cells.cells(source, board, |cell| self.tokens.get(cell)) {
                        if !self.tokens.get(cell).is_some_and(is_spared) {
                            self.convert(cell, change.to, source.color, kinds);
                        }
                    }
                }
                CubeAction::Spread => self.spread(source, kinds),
                CubeAction::Become(_) | CubeAction::BecomePlain => {
                    self.convert(source.cell, action.made_kind(), source.color, kinds)
                }
                CubeAction::Clear => self.kindled.push(source.cell),
                CubeAction::Lose => self.is_lost = true,
                _ => self.effects.extend_from_slice(action.effects()),
            }
        }
    }

    fn recolor(&mut self, cell: Cell, color: Jewel) {
        let differs = |token: &Token| token.color.is_some_and(|own| own != color);
        if let Some(token) = self.tokens.get(cell).filter(differs) {
            self.tokens.replace(cell, Some(Token { color: Some(color), ..token }));
            self.recolored.push(cell);
        }
    }

    /// Makes the cube in a cell another kind, or else plain. If that needs a colour and it has none, it takes `color`.
    pub(crate) fn convert(
        &mut self,
        cell: Cell,
        to: Option<CubeId>,
        color: Jewel,
        kinds: &CubeKinds,
    ) {
        let differs = |token: &Token| kinds.of(*token).map(|kind| kind.id) != to;
        if let Some(token) = self.tokens.get(cell).filter(differs) {
            self.tokens.replace(cell, Some(kinds.changed(token, to, color)));
            self.converted.push(cell);
        }
    }

    fn spread(&mut self, source: Source, kinds: &CubeKinds) {
        let (Cell(x, y), size) = (source.cell, self.tokens.size());
        let beside = Direction::ALL.map(Direction::offset).into_iter();
        let mut beside =
            beside.filter_map(|(right, up)| size.cell(i32::from(x) + right, i32::from(y) + up));
        let plain = beside.find(|cell| self.tokens.get(*cell).is_some_and(|it| it.mark.is_none()));
        if let Some((cell, kind)) = plain.zip(kinds.of(source.token)) {
            self.convert(cell, Some(kind.id), source.color, kinds);
        }
    }
}
