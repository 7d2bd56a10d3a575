//! What is printed on the player's keys.
//!
//! On Linux the labels are read from the X11 server. Elsewhere the game learns each label when
//! its key is first pressed.

use rorocube_game::Settings;

#[cfg(target_os = "linux")]
pub(crate) fn read_labels(settings: &mut Settings) -> Option<()> {
    use x11rb::protocol::xproto::ConnectionExt;

    /// The key code that starts each row of letters, and what a US keyboard has there.
    const ROWS: [(u8, &str); 3] = [(24, "QWERTYUIOP"), (38, "ASDFGHJKL;"), (52, "ZXCVBNM,./")];
    let (connection, _) = x11rb::connect(None).ok()?;
    for (first, places) in ROWS {
        let mapping =
            connection.get_keyboard_mapping(first, places.len() as u8).ok()?.reply().ok()?;
        let symbols = mapping.keysyms.iter().step_by(mapping.keysyms_per_keycode.max(1).into());
        for (place, &symbol) in places.chars().zip(symbols) {
            // Key symbols below 256 are Latin-1. Keys of other scripts have the US letters on them too.
            let label =
                u8::try_from(symbol).ok().filter(|byte| *byte > b' ').map_or(place, char::from);
            settings.label_key(
                egui::Key::from_name(&place.to_string())?,
                &label.to_uppercase().to_string(),
            );
        }
    }
    Some(())
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn read_labels(_: &mut Settings) -> Option<()> {
    None
}
