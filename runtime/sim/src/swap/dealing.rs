//! Where new pieces come from: a new board, the fall after a clear, and a reshuffle.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, CubeId, CubeKinds, Jewel, SwapSetup, Token};

use super::{
    Piece, Tuning,
    lines::lines_up,
    pieces::{Pieces, matched_as},
};
use crate::{
    Matrix, Random, Stream,
    engine::Origin,
    kinds::{self, Aftermath},
    rewind::Rewindable,
};

/// How many random boards are tried in search of one with a move. If none has a move, the next
/// reshuffle tries again.
const TRIES: usize = 100;

pub(super) fn plugin(world: &mut World, _: &mut Schedule) {
    let random = Random::new(world.resource::<Origin>().seed, Stream::Feed);
    world.insert_state(Dealer { random, dealt: 0, owed: VecDeque::new(), conversions: Vec::new() });
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Dealer {
    random: Random,
    /// The pieces that have entered from above.
    dealt: usize,
    /// The kinds that effects have asked the next new pieces to be.
    pub owed: VecDeque<CubeId>,
    /// The kinds that effects have asked plain pieces to become, once the tray is still.
    pub conversions: Vec<CubeId>,
}

impl Dealer {
    /// Lets the pieces fall, and new ones in from above. Gives the longest fall, in rows.
    pub fn refill(&mut self, pieces: &mut Pieces, setup: &SwapSetup, brings_kinds: bool) -> u8 {
        let mut rests = Matrix::new(setup.rules.board);
        let gaps = pieces
            .read()
            .let_fall(&setup.terms.cubes, |from, to| _ = rests.replace(from, Some(to)));
        pieces.cells.rearrange(|cell| rests.get(cell).or(Some(cell)));
        for &(cell, from) in &gaps {
            pieces.spawn(cell, self.next_piece(setup, brings_kinds), from, &setup.terms.cubes);
        }
        let falls = rests.filled().chain(gaps.into_iter().map(|(cell, from)| (from, cell)));
        falls.map(|(from, to)| from.1 - to.1).max().unwrap_or(0)
    }

    fn next_piece(&mut self, setup: &SwapSetup, brings_kinds: bool) -> Token {
        let (rules, kinds) = (&setup.rules, &setup.terms.cubes);
        let named = setup.terms.dealt.get(self.dealt).and_then(|word| rules.token(word, kinds));
        self.dealt += 1;
        if let Some(token) = named.filter(|token| token.color != Some(Jewel::RANDOM)) {
            return token;
        }
        let color = Jewel(self.random.below(rules.kinds.into()) as u8);
        if named.is_some() || !brings_kinds {
            return Token { color: Some(color), mark: named.and_then(|token| token.mark) };
        }
        match self.owed.pop_front().and_then(|id| kinds.get(id)) {
            Some(kind) => kinds::deal(kind, color, &mut self.random),
            None => kinds::by_chance(&setup.objectives(), color, &mut self.random),
        }
    }

    /// Makes the conversions that are waiting, each of a plain piece picked at random; or else forgets them.
    pub fn convert(&mut self, aftermath: &mut Aftermath, kinds: &CubeKinds, brings_kinds: bool) {
        for id in self.conversions.drain(..).filter(|_| brings_kinds) {
            let plain = aftermath.tokens.filled().filter(|(_, token)| token.mark.is_none());
            if let Some((cell, Token { color: Some(color), .. })) = self.random.pick(plain) {
                aftermath.convert(cell, Some(id), color, kinds);
            }
        }
    }

    /// Rearranges the plain pieces so that there is no line and at least one move. If no such order
    /// is found, deals them anew.
    pub fn reshuffle(&mut self, pieces: &mut Pieces, setup: &SwapSetup) {
        let before = pieces.read().tokens();
        if let Some(destinations) = (0..TRIES).find_map(|_| self.reorder(&before, setup)) {
            pieces.cells.rearrange(|cell| destinations.get(cell).or(Some(cell)));
            return;
        }
        let is_kept = |cell| before.get(cell).is_some_and(|token| token.mark.is_some());
        pieces.cells.rearrange(|cell| is_kept(cell).then_some(cell));
        let open = before
            .map(|token| Some(if token.mark.is_some() { token } else { Jewel::RANDOM.into() }));
        for (cell, token) in self.colored(&open, setup).filled().filter(|it| !is_kept(it.0)) {
            pieces.spawn(cell, token, cell, &setup.terms.cubes);
        }
    }

    /// Tries one random order, and returns each plain piece's new cell, indexed by its old cell. `None` if this try
    /// cannot avoid a line, or leaves no move.
    fn reorder(&mut self, before: &Matrix<Token>, setup: &SwapSetup) -> Option<Matrix<Cell>> {
        let mut left: Vec<_> = before.filled().filter(|(_, token)| token.mark.is_none()).collect();
        let (mut board, mut destinations) =
            (before.map(|it| it.mark.and(Some(it))), Matrix::new(before.size()));
        for (cell, _) in left.clone() {
            let first = self.random.below(left.len() as u32) as usize;
            let mut order = (0..left.len()).map(|step| (first + step) % left.len());
            let (from, token) =
                left.swap_remove(order.find(|at| is_safe(&board, cell, left[*at].1, setup))?);
            board.replace(cell, Some(token));
            destinations.replace(from, Some(cell));
        }
        has_a_move(&board, setup).then_some(destinations)
    }

    /// A board in which each random piece has a colour, so that there is no line and at least one move if it can be done.
    fn colored(&mut self, open: &Matrix<Token>, setup: &SwapSetup) -> Matrix<Token> {
        let is_random = |token: &Token| token.color == Some(Jewel::RANDOM);
        let mut board = open.clone();
        for _ in 0..TRIES {
            board = open.map(|token| Some(token).filter(|token| !is_random(token)));
            for (cell, token) in open.filled().filter(|(_, token)| is_random(token)) {
                let choices =
                    (0..setup.rules.kinds).map(|it| Token { color: Some(Jewel(it)), ..token });
                // Among dealt pieces alone some colour is always safe, but drawn ones can hem a cell in.
                let safe = self
                    .random
                    .pick(choices.clone().filter(|it| is_safe(&board, cell, *it, setup)));
                board.replace(cell, safe.or_else(|| self.random.pick(choices)));
            }
            if board == *open || has_a_move(&board, setup) {
                break;
            }
        }
        board
    }
}

fn is_safe(board: &Matrix<Token>, cell: Cell, token: Token, setup: &SwapSetup) -> bool {
    let jewel = |token| matched_as(token, &setup.terms.cubes);
    !lines_up(board.size(), cell, jewel(token), setup.rules.shortest_line, |other| {
        board.get(other).map(jewel)
    })
}

fn has_a_move(board: &Matrix<Token>, setup: &SwapSetup) -> bool {
    board
        .map(|token| Some(Piece::from(token)))
        .first_swap(&setup.terms.cubes, setup.rules.shortest_line)
        .is_some()
}

/// Spawns the stage's drawn board, and deals whatever that leaves to chance.
pub(super) fn fill_board(tuning: Res<Tuning>, mut dealer: ResMut<Dealer>, mut pieces: Pieces) {
    let (rules, kinds) = (&tuning.rules, &tuning.terms.cubes);
    let drawn = tuning.terms.board.as_ref().and_then(|drawing| rules.tokens(drawing, kinds).ok());
    let mut open = Matrix::new(rules.board);
    let random = rules.board.cells().map(|cell| (cell, Jewel::RANDOM.into()));
    random
        .chain(drawn.into_iter().flatten())
        .for_each(|(cell, token)| _ = open.replace(cell, Some(token)));
    for (cell, token) in dealer.colored(&open, &tuning).filled() {
        pieces.spawn(cell, token, cell, kinds);
    }
}
