//! Whose keys are whose, and changing them.

use egui::Key;
use rorocube_schemas::model::{Binding, Control, Game, SkinId, Word};

use crate::{Save, controls::Switch};

/// A set of bindings that can be changed without touching the others.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Keyset {
    Main,
    /// The bindings of one of the other games, by its skin. They follow the main set until they are changed.
    Game(SkinId),
    /// The bindings of one player in a match: 0 on the left, and 1 on the right.
    Player(usize),
}

/// One place among a control's keys. One past the last adds a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub control: Control,
    pub place: usize,
}

impl Save {
    pub(crate) fn bindings<'a>(&'a self, keyset: &Keyset, game: &'a Game) -> &'a [Binding] {
        let main = self.settings.bindings.as_ref().unwrap_or(&game.defaults.bindings);
        match keyset {
            Keyset::Main => main,
            Keyset::Game(skin) => {
                self.skins.get(skin).and_then(|own| own.bindings.as_ref()).unwrap_or(main)
            }
            Keyset::Player(side) => {
                let usual = game
                    .two_players
                    .as_ref()
                    .map(|two| [&two.first_player, &two.second_player][*side]);
                self.settings.player_bindings[*side].as_ref().or(usual).map_or(&[], Vec::as_slice)
            }
        }
    }

    fn chosen(&mut self, keyset: &Keyset) -> &mut Option<Vec<Binding>> {
        match keyset {
            Keyset::Main => &mut self.settings.bindings,
            Keyset::Player(side) => &mut self.settings.player_bindings[*side],
            Keyset::Game(skin) => &mut self.skins.entry(skin.clone()).or_default().bindings,
        }
    }

    /// Puts a key in a slot, or makes a button its control's first. An error is what to tell the player.
    pub(crate) fn rebind(
        &mut self,
        keyset: &Keyset,
        game: &Game,
        Slot { control, place }: Slot,
        switch: Switch,
    ) -> Result<(), Word> {
        let mut bindings = self.bindings(keyset, game).to_vec();
        if bindings.iter().all(|binding| binding.control != control) {
            bindings.push(Binding { control, keys: Vec::new(), buttons: Vec::new() });
        }
        let (own, target) = (bindings.len(), bindings.iter().position(|it| it.control == control));
        let target = target.unwrap_or_default();
        match switch {
            Switch::Key(_) if switch.is_reserved() => return Err(Word::NoticeKeyReserved),
            Switch::Key(key) => {
                // Two players share the keyboard, so the key may have to be taken from the other.
                let rival = if let Keyset::Player(side) = keyset { Some(1 - side) } else { None };
                bindings.extend(
                    rival
                        .into_iter()
                        .flat_map(|it| self.bindings(&Keyset::Player(it), game).to_vec()),
                );
                let lists = bindings.iter_mut().map(|binding| &mut binding.keys).collect();
                let is = |key| move |name: &String| Key::from_name(name) == Some(key);
                swap_in(lists, (target, place), key.name().to_owned(), is(key), is(Key::Escape))?;
                let others = bindings.split_off(own);
                if let Some(side) =
                    rival.filter(|it| self.bindings(&Keyset::Player(*it), game) != others)
                {
                    self.settings.player_bindings[side] = Some(others);
                }
            }
            Switch::Button(button) => {
                let lists = bindings.iter_mut().map(|binding| &mut binding.buttons).collect();
                swap_in(lists, (target, 0), button, |other| *other == button, |_| false)?;
            }
            Switch::Drawn(_) => {}
        }
        *self.chosen(keyset) = Some(bindings);
        Ok(())
    }

    /// Takes the key out of a slot.
    pub(crate) fn unbind(&mut self, keyset: &Keyset, game: &Game, Slot { control, place }: Slot) {
        let mut bindings = self.bindings(keyset, game).to_vec();
        let own = bindings.iter_mut().filter(|it| it.control == control && place < it.keys.len());
        own.for_each(|binding| _ = binding.keys.remove(place));
        *self.chosen(keyset) = Some(bindings);
    }

    pub(crate) fn reset_bindings(&mut self, keyset: &Keyset) {
        *self.chosen(keyset) = None;
        if matches!(keyset, Keyset::Player(_)) {
            self.settings.player_bindings = [None, None];
        }
    }
}

/// Puts `new` at a place of the target's list. Wherever it was before, the one that it replaces goes in exchange, unless
/// that one `is_fixed`. It refuses to leave a list empty.
fn swap_in<T: Clone>(
    mut lists: Vec<&mut Vec<T>>,
    (target, place): (usize, usize),
    new: T,
    is_new: impl Fn(&T) -> bool,
    is_fixed: impl Fn(&T) -> bool,
) -> Result<(), Word> {
    let old = lists[target].get(place).cloned();
    for (index, list) in lists.iter_mut().enumerate() {
        let Some(at) = list.iter().position(&is_new) else { continue };
        match old.clone().filter(|old| index == target || !is_fixed(old)) {
            Some(old) => list[at] = old,
            None if index == target => return Ok(()),
            None if list.len() == 1 => return Err(Word::NoticeKeyNeeded),
            None => _ = list.remove(at),
        }
    }
    match lists[target].get_mut(place) {
        Some(slot) => *slot = new,
        None => lists[target].push(new),
    }
    Ok(())
}
