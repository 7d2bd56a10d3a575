//! What cubes' actions do to a board. The rules of both families and the bots' forecasts all come here.

use rorocube_schemas::model::{
    Blow, Cell, CubeAction, CubeId, CubeKinds, Direction, Effect, Heading, Hit, Jewel, Source,
    Token,
};

use crate::{Matrix, swap::swapped};

/// A board that cubes have acted on, and what else their actions ask for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Aftermath {
    /// The cubes that an action can change: those that rest, and are in no chain, pair or rock.
    pub tokens: Matrix<Token>,
    /// The cells of pairs and rocks, which no cube can move into.
    pub blocked: Vec<Cell>,
    /// The cells whose contents have changed places, in order. The lists below name cells as they are after these.
    pub exchanged: Vec<(Cell, Cell)>,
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
            blocked: Vec::new(),
            exchanged: Vec::new(),
            recolored: Vec::new(),
            converted: Vec::new(),
            kindled: Vec::new(),
            effects: Vec::new(),
            is_lost: false,
        }
    }

    /// Runs the timer of the cube that began in a cell, and gives its kind; unless an earlier action has changed that kind.
    pub fn time_out(&mut self, cell: Cell, kinds: &CubeKinds) -> Option<CubeId> {
        let cell = self.destination(cell);
        let token = self.tokens.get(cell).filter(|_| !self.converted.contains(&cell))?;
        let (kind, color) = (kinds.of(token)?, color_near(&self.tokens, cell));
        let mut source = Source { cell, token, color };
        for action in &kind.timer.as_ref()?.then {
            match action {
                CubeAction::Move(heading) => {
                    source.cell = self.step(source, *heading, kinds).unwrap_or(source.cell)
                }
                CubeAction::Cycle(colors) => {
                    let later =
                        colors.iter().skip_while(|it| Jewel::from(**it) != source.color).skip(1);
                    source.color =
                        later.chain(colors).next().map_or(source.color, |it| (*it).into());
                    self.recolor(source.cell, source.color);
                }
                CubeAction::Take(reach) => {
                    let is_cleared = |token| {
                        kinds.of(token).is_none_or(|it| {
                            it.blow(Hit::Item, 0) == Blow::Clears
                                && !it.resists(Hit::Item, source.color)
                        })
                    };
                    let cells =
                        reach.cells(source, (self.tokens.size(), kinds), |it| self.tokens.get(it));
                    self.kindled.extend(
                        cells.into_iter().filter(|it| self.tokens.get(*it).is_some_and(is_cleared)),
                    );
                }
                _ => self.act(std::slice::from_ref(action), source, kinds),
            }
        }
        Some(kind.id)
    }

    /// Where the cube that began in a cell is now.
    pub fn destination(&self, cell: Cell) -> Cell {
        self.exchanged.iter().fold(cell, |cell, pair| swapped(*pair, cell))
    }

    /// Moves a cube by one cell, and gives that cell, unless something is in the way.
    fn step(&mut self, source: Source, heading: Heading, kinds: &CubeKinds) -> Option<Cell> {
        let (x, y) = (i32::from(source.cell.0), i32::from(source.cell.1));
        let (right, up) = match heading {
            Heading::Upward => Direction::Up.offset(),
            Heading::Downward => Direction::Down.offset(),
            Heading::Leftward => Direction::Left.offset(),
            Heading::Rightward => Direction::Right.offset(),
            Heading::Forward => source.token.mark?.facing().offset(),
            Heading::Toward(color) => {
                let others = self
                    .tokens
                    .filled()
                    .filter(|(cell, it)| *cell != source.cell && it.color == Some(color.into()));
                let ways = others.map(|(cell, _)| (i32::from(cell.0) - x, i32::from(cell.1) - y));
                let (right, up) = ways
                    .min_by_key(|way| way.0.abs() + way.1.abs())
                    .filter(|way| way.0.abs() + way.1.abs() > 1)?;
                if right.abs() >= up.abs() { (right.signum(), 0) } else { (0, up.signum()) }
            }
        };
        let to =
            self.tokens.size().cell(x + right, y + up).filter(|to| !self.blocked.contains(to))?;
        if self.tokens.get(to).and_then(|token| kinds.of(token)).is_some_and(|kind| kind.is_fixed())
        {
            return None;
        }
        let displaced = self.tokens.replace(to, self.tokens.get(source.cell));
        self.tokens.replace(source.cell, displaced);
        self.exchanged.push((source.cell, to));
        let noted = self.recolored.iter_mut().chain(&mut self.converted).chain(&mut self.kindled);
        noted.for_each(|cell| *cell = swapped((source.cell, to), *cell));
        Some(to)
    }

    /// Carries out a cube's actions, other than those that only a timer has. `Take` is left out too, since each
    /// family takes cubes into a chain in its own way.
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
