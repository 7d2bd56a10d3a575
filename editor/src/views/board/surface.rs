//! All that the painter needs to know of a family: its tiles, how they look, and how they are written.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Painter, Rect};
use rorocube_game::SpritePainter;
use rorocube_schemas::{
    Content,
    model::{
        Block, BoardRow, BoardSize, Bond, Cell, Color, Cube, Direction, Drawing, Item, Jewel,
        LinkedKind, Mark, Setup, Skin, Token,
    },
    ron::{Edit, ValuePath},
};
use rorocube_sim::Play;
use serde_json::json;

use super::canvas::{Canvas, Tile};
use crate::{names::label, style};

pub(super) struct Surface<'a> {
    pub content: &'a Content,
    pub setup: Setup,
    /// Whether the file can mark cells for `ClearMarked`.
    pub has_marked_cells: bool,
    skin: Option<&'a Skin>,
}

impl<'a> Surface<'a> {
    /// A scenario has no skin, so it borrows that of a stage of its family.
    pub fn new(content: &'a Content, setup: Setup, id: &str) -> Self {
        let is_kin = |id: &&_| content.stages[*id].family() == setup.family();
        let own = content.stages.get_key_value(id).map(|(id, _)| id);
        let mut stages =
            own.into_iter().chain(content.stages.keys()).take_while(|_| setup.turn().is_none());
        let skin = stages.find(is_kin).and_then(|id| content.skin_of(id)).map(|(_, skin)| skin);
        Self {
            has_marked_cells: own.is_some() && setup.objectives().is_some(),
            content,
            setup,
            skin,
        }
    }

    pub fn size(&self) -> BoardSize {
        match &self.setup {
            Setup::Turn(turn) => {
                BoardSize { width: turn.rules.board.width, height: turn.rules.board.height }
            }
            Setup::Fall(fall) => fall.rules.well,
            Setup::Swap(swap) => swap.rules.board,
        }
    }

    /// Whether a cell cannot be empty.
    pub fn stays_full(&self) -> bool {
        matches!(self.setup, Setup::Swap(_))
    }

    fn canvas<T>(&self, cells: impl IntoIterator<Item = (Cell, T)>, tile: fn(T) -> Tile) -> Canvas {
        let size = self.size();
        Canvas::new(
            (size.width, size.height),
            cells.into_iter().map(|(cell, own)| (cell, tile(own))),
        )
    }

    /// What a drawing shows, unless it is misdrawn.
    pub fn read(&self, drawing: &Drawing) -> Option<Canvas> {
        Some(match &self.setup {
            Setup::Turn(turn) => self.canvas(
                drawing.cubes_among(&turn.rules.board, &self.content.cube_kinds).ok()?,
                Tile::Cube,
            ),
            Setup::Fall(fall) => self.canvas(fall.rules.blocks(drawing).ok()?, Tile::Block),
            Setup::Swap(swap) => {
                let words = drawing.words().into_iter();
                let jewels = words.map(|(cell, word)| {
                    Some((
                        self.size().cell(cell.0.into(), cell.1.into())?,
                        swap.rules.token(word, &self.content.cube_kinds)?,
                    ))
                });
                self.canvas(jewels.collect::<Option<Vec<_>>>()?, Tile::Piece)
            }
        })
    }

    /// Rows of cells as they are copied, from the painter or from a file's text.
    pub fn read_copy(&self, text: &str) -> Option<Canvas> {
        let rows = text.lines().map(|row| row.trim().trim_matches([',', '"']).split_whitespace());
        let rows: Vec<Vec<_>> =
            rows.map(Iterator::collect).filter(|row: &Vec<_>| !row.is_empty()).collect();
        let (width, whole) = (rows.iter().map(Vec::len).max()?, usize::from(self.size().width));
        let padded = rows.iter().map(|row| {
            let cells = row.iter().copied().chain(std::iter::repeat(".")).take(whole);
            BoardRow(cells.collect::<Vec<_>>().join(" "))
        });
        let mut copy = self.read(&Drawing(padded.collect()))?;
        copy.size = (width.min(whole) as u8, u8::try_from(rows.len()).ok()?);
        Some(copy)
    }

    pub fn drawing(&self, canvas: &Canvas) -> Drawing {
        let size = BoardSize { width: canvas.size.0, height: canvas.size.1 };
        let word = |cell| match (canvas.at(cell)?, &self.setup) {
            (Tile::Block(block), Setup::Fall(fall)) => Some(fall.rules.word(block).to_owned()),
            (Tile::Piece(token), _) => Some(token.to_string()),
            _ => None,
        };
        let cubes = canvas.tiles().filter_map(|(cell, tile)| match tile {
            Tile::Cube(cube) => Some((cell, cube)),
            _ => None,
        });
        if self.setup.turn().is_some() {
            Drawing::of(size.width, cubes)
        } else {
            Drawing::of_words(size, word)
        }
    }

    /// The board that the rules would deal, where they deal one.
    pub fn dealt(&self, seed: u64) -> Option<Canvas> {
        let mut undrawn = self.setup.clone();
        match &mut undrawn {
            Setup::Turn(turn) => Arc::make_mut(turn).terms_mut().board = None,
            Setup::Swap(swap) => Arc::make_mut(swap).terms.board = None,
            Setup::Fall(_) => return None,
        }
        let play = Play::new(undrawn, seed);
        Some(match self.setup {
            Setup::Swap(_) => {
                self.canvas(play.tray()?.snapshot().pieces.filled(), |it| Tile::Piece(it.token))
            }
            Setup::Turn(_) => {
                let cubes = play.sides().first()?.snapshot().cubes;
                self.canvas(cubes.iter().map(|cube| (cube.cell, cube.cube)), Tile::Cube)
            }
            Setup::Fall(_) => return None,
        })
    }

    /// The tiles to paint with, by name and in groups. Kinds that have a colour have this one.
    pub fn palette(&self, color: Jewel) -> Vec<Vec<(Tile, String)>> {
        let named = |name: &dyn std::fmt::Display| t!("surface.paint-piece", piece = name);
        match &self.setup {
            Setup::Turn(_) => {
                let plain = |color| {
                    let name = label(&format!("{color:?}")).to_lowercase();
                    (Tile::Cube(Cube::plain(color)), t!("surface.paint-in-colour", colour = name))
                };
                let own =
                    self.kinds(color).into_iter().map(|(token, name)| (Cube::from(token), name));
                let own = own.filter(|(cube, _)| matches!(cube.item, Some(Item::Kind(_))));
                let own = own.map(|(cube, name)| (Tile::Cube(cube), name)).collect();
                vec![Color::ALL.map(plain).into(), cubes(color.color().unwrap_or(Color::Red)), own]
            }
            Setup::Fall(fall) => {
                let block = |shape, item| {
                    let block = Block { shape, item };
                    (Tile::Block(block), named(&fall.rules.word(block)))
                };
                let shapes = (0..fall.rules.shapes.len()).map(Some).chain([None]);
                let items = (0..fall.rules.items.len()).map(|item| block(None, Some(item)));
                vec![shapes.map(|shape| block(shape, None)).collect(), items.collect()]
            }
            Setup::Swap(swap) => {
                let jewels = (0..swap.rules.kinds).map(Jewel).chain([Jewel::RANDOM]);
                let kinds =
                    self.kinds(color).into_iter().map(|(token, name)| (Tile::Piece(token), name));
                vec![
                    jewels
                        .map(|jewel| (Tile::Piece(jewel.into()), named(&jewel.digit())))
                        .collect(),
                    kinds.collect(),
                ]
            }
        }
    }

    /// A cube of each of the project's kinds, in each way that it can point.
    fn kinds(&self, color: Jewel) -> Vec<(Token, String)> {
        let facings = |kind: &LinkedKind| {
            let named = |mark: Mark| {
                t!("surface.paint-piece", piece = format!("{} ({})", kind.id, mark.sign()))
            };
            Vec::from_iter(
                kind.upright
                    .facings()
                    .map(|mark| (Token { mark: Some(mark), ..kind.token(color) }, named(mark))),
            )
        };
        self.content.cube_kinds.iter().flat_map(facings).collect()
    }

    /// Whether the stage would not deal such a tile by itself.
    pub fn is_foreign(&self, tile: Tile) -> bool {
        let (Tile::Cube(Cube { color: Some(color), .. }), Some(turn)) = (tile, self.setup.turn())
        else {
            return false;
        };
        !turn.terms.colors.contains(&color)
    }

    pub fn draw(&self, sprites: &mut SpritePainter, painter: &Painter, tile: Tile, area: Rect) {
        let pieces = self.skin.and_then(|skin| skin.scenes.first()).map(|scene| &scene.pieces);
        let piece = |index: usize| pieces.map(|pieces| &pieces[index % pieces.len()]);
        let (picture, item, word) = match (tile, &self.setup) {
            (Tile::Cube(cube), _) => return sprites.cube(painter, self.content, cube, area),
            (Tile::Piece(Token { color: Some(jewel), mark: None }), _) => (
                piece(jewel.0.into()).filter(|_| jewel != Jewel::RANDOM),
                None,
                jewel.digit().to_string(),
            ),
            (Tile::Piece(mut token), _) => {
                if token.color.take_if(|color| *color == Jewel::RANDOM).is_some() {
                    self.draw(sprites, painter, Tile::Piece(Jewel::RANDOM.into()), area);
                }
                return sprites.token(
                    painter,
                    self.content,
                    (token, None),
                    pieces.map_or(&[], |it| it),
                    area,
                );
            }
            (Tile::Block(block), Setup::Fall(fall)) => {
                let item = block
                    .item
                    .and_then(|item| self.skin?.items.get(&fall.rules.items.get(item)?.id));
                (block.shape.and_then(piece), item, fall.rules.word(block).to_owned())
            }
            (Tile::Block(_), _) => return,
        };
        match picture {
            Some(picture) => sprites.stretch(painter, self.content, picture, area),
            None => drop(painter.rect_filled(area.shrink(1.0), 3.0, Color32::from_gray(120))),
        }
        if let Some(item) = item {
            sprites.sprite(painter, self.content, &item.picture, area, 0.0);
        } else if pieces.is_none_or(|pieces| pieces.len() == 1) && word != "#" || word == "?" {
            // With one picture for every piece, only its name tells them apart.
            let font = FontId::monospace(area.height() * 0.55);
            let ink = if picture.is_some() { style::GUTTER } else { Color32::WHITE };
            painter.with_clip_rect(area).text(
                area.center(),
                Align2::CENTER_CENTER,
                word,
                font,
                ink,
            );
        }
    }
}

fn cubes(color: Color) -> Vec<(Tile, String)> {
    let plain = Cube::plain(color);
    let item = |item| Cube { item: Some(item), ..plain };
    let whole = |size| Cube { bond: Bond::parts(size, None).next(), ..plain };
    let cubes = [
        (plain, t!("surface.plain-cube")),
        (item(Item::Arrow(Direction::Up)), t!("surface.arrow-up")),
        (item(Item::Arrow(Direction::Right)), t!("surface.arrow-right")),
        (item(Item::Arrow(Direction::Down)), t!("surface.arrow-down")),
        (item(Item::Arrow(Direction::Left)), t!("surface.arrow-left")),
        (item(Item::Cross), t!("surface.cross")),
        (item(Item::Sun), t!("surface.sun")),
        (whole((2, 1)), t!("surface.wide-pair")),
        (whole((1, 2)), t!("surface.tall-pair")),
        (whole((2, 2)), t!("surface.rock")),
        (Cube::default(), t!("surface.grey")),
    ];
    cubes.into_iter().map(|(cube, name)| (Tile::Cube(cube), name)).collect()
}

/// The edits that make `old`, which is written at `path`, into `new`. Rows that are the same keep their bytes.
pub(super) fn edits(
    path: &ValuePath,
    old: Option<&Drawing>,
    Drawing(new): &Drawing,
    is_padded: bool,
) -> Vec<Edit> {
    let old = old.map(|drawing| &drawing.0[..]);
    let is_padded = old
        .filter(|rows| !rows.is_empty())
        .map_or(is_padded, |rows| rows.iter().any(|row| row.0.contains("  ")));
    let spaced = |row: &str| {
        let cells: Vec<_> =
            row.split(' ').map(|cell| format!("{cell:0$}", 1 + usize::from(is_padded))).collect();
        json!(cells.join(" ").trim_end())
    };
    let Some(old) = old else {
        return vec![Edit::Set(path.clone(), new.iter().map(|row| spaced(&row.0)).collect())];
    };
    let (surplus, wanting) =
        (old.len().saturating_sub(new.len()), new.len().saturating_sub(old.len()));
    let shared = old[surplus..].iter().zip(&new[wanting..]).enumerate();
    let changed = shared.filter(|(_, (old, new))| !old.0.split_whitespace().eq(new.0.split(' ')));
    changed
        .map(|(index, (_, new))| Edit::Set(path.index(surplus + index), spaced(&new.0)))
        .chain((0..surplus).map(|_| Edit::Remove(path.index(0))))
        .chain(new[..wanting].iter().rev().map(|row| Edit::Insert(path.index(0), spaced(&row.0))))
        .collect()
}
