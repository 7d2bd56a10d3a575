//! What earlier releases made public, under the names that they gave it.

/// Plays the cues that the game asks for.
#[deprecated(note = "moved to `rorocube_audio::Speakers`")]
pub type Speakers<B = kira::DefaultBackend> = rorocube_audio::Speakers<B>;
