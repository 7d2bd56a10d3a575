//! Whose keys are whose, and changing them.

use egui::Key;
use rorocube_schemas::model::{Binding, Control, Game, SkinId};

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

    pub(crate) fn rebind(
        &mut self,
        keyset: &Keyset,
        game: &Game,
        control: Control,
        switch: Switch,
    ) {
        let mut bindings = self.bindings(keyset, game).to_vec();
        // Two players share the keyboard, so the key is taken from the other player. If that leaves their
        // control with no key, it gets the key that is being replaced.
        if let (Keyset::Player(side), Switch::Key(key)) = (keyset, switch) {
            let mut others = self.bindings(&Keyset::Player(1 - side), game).to_vec();
            let freed = bindings
                .iter()
                .find(|binding| binding.control == control)
                .and_then(|binding| binding.keys.first());
            if let Some(loser) = others.iter_mut().find(|binding| switch.is_in(binding)) {
                loser.keys.retain(|name| Key::from_name(name) != Some(key));
                loser.keys.extend(freed.cloned().filter(|_| loser.keys.is_empty()));
                self.settings.player_bindings[1 - side] = Some(others);
            }
        }
        rebind(&mut bindings, control, switch);
        *self.chosen(keyset) = Some(bindings);
    }

    pub(crate) fn reset_bindings(&mut self, keyset: &Keyset) {
        *self.chosen(keyset) = None;
        if matches!(keyset, Keyset::Player(_)) {
            self.settings.player_bindings = [None, None];
        }
    }
}

/// Makes `switch` the first key or button of `control`, and takes it from any other control. A control that
/// had it first gets, in exchange, the key or button that it replaces.
fn rebind(bindings: &mut Vec<Binding>, control: Control, switch: Switch) {
    if bindings.iter().all(|binding| binding.control != control) {
        bindings.push(Binding { control, keys: Vec::new(), buttons: Vec::new() });
    }
    match switch {
        Switch::Key(key) => swap_in(
            bindings,
            control,
            key.name().to_owned(),
            |binding| &mut binding.keys,
            |name| Key::from_name(name) == Some(key),
        ),
        Switch::Button(button) => swap_in(
            bindings,
            control,
            button,
            |binding| &mut binding.buttons,
            |other| *other == button,
        ),
        Switch::Drawn(_) => {}
    }
}

fn swap_in<T: Clone>(
    bindings: &mut [Binding],
    control: Control,
    new: T,
    list: fn(&mut Binding) -> &mut Vec<T>,
    is_new: impl Fn(&T) -> bool,
) {
    let old = bindings
        .iter_mut()
        .find(|binding| binding.control == control)
        .and_then(|binding| list(binding).first().cloned());
    for binding in bindings {
        let is_target = binding.control == control;
        let list = list(binding);
        let had_it = list.iter().position(&is_new);
        if let Some(at) = had_it {
            list.remove(at);
        }
        match had_it {
            None if is_target && !list.is_empty() => list[0] = new.clone(),
            _ if is_target => list.insert(0, new.clone()),
            Some(0) => list.splice(0..0, old.clone()).for_each(drop),
            _ => {}
        }
    }
}
