//! The interface's own text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NewWordId, Text, keyed_map};

/// Interface text. There can be any number of these files, and their ids are shared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Words {
    /// By id.
    #[schemars(schema_with = "keyed_map::<NewWordId, Text>")]
    pub lines: BTreeMap<NewWordId, Text>,
}

macro_rules! words {
    ($($variant:ident $id:literal,)*) => {
        /// A piece of text that the interface asks for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Word {
            $(#[doc = $id] $variant,)*
        }

        impl Word {
            /// Every one, so that a check can miss none.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its id in the content.
            pub fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),* }
            }
        }
    };
}

words! {
    Loading "loading",
    FirstSound "first.sound",
    On "on",
    Off "off",
    Yes "yes",
    No "no",
    Back "back",
    Skip "skip",
    Hint "hint",
    Start "start",
    Settings "settings",
    Help "help",
    About "about",
    Quit "quit",
    Version "version",
    Sound "sound",
    SettingsMusic "settings.music",
    SettingsEffects "settings.effects",
    SettingsLanguage "settings.language",
    SettingsPace "settings.pace",
    SettingsFullScreen "settings.full-screen",
    SettingsSymbols "settings.symbols",
    SettingsReducedMotion "settings.reduced-motion",
    SettingsRepeatDelay "settings.repeat-delay",
    SettingsRepeatEvery "settings.repeat-every",
    SettingsMilliseconds "settings.milliseconds",
    Controls "controls",
    ControlsPress "controls.press",
    ControlsReset "controls.reset",
    ControlLeft "control.left",
    ControlRight "control.right",
    ControlUp "control.up",
    ControlDown "control.down",
    ControlCw "control.cw",
    ControlCcw "control.ccw",
    ControlBuild "control.build",
    ControlPause "control.pause",
    KeySpace "key.space",
    KeyEnter "key.enter",
    KeyEscape "key.escape",
    PadLeft "pad.left",
    PadRight "pad.right",
    PadUp "pad.up",
    PadDown "pad.down",
    PadSouth "pad.south",
    PadEast "pad.east",
    PadWest "pad.west",
    PadNorth "pad.north",
    PadLeftShoulder "pad.left-shoulder",
    PadRightShoulder "pad.right-shoulder",
    PadSelect "pad.select",
    PadStart "pad.start",
    CastHeading "cast.heading",
    CastVersus "cast.versus",
    LadderQuestion "ladder.question",
    LadderRestart "ladder.restart",
    Stage "stage",
    Level "level",
    Score "score",
    Time "time",
    Best "best",
    GoalScore "goal.score",
    GoalChain "goal.chain",
    GoalCombo "goal.combo",
    GoalBursts "goal.bursts",
    GoalLevel "goal.level",
    GoalSurvive "goal.survive",
    GoalEmpty "goal.empty",
    Ready "ready",
    Go "go",
    Combo "combo",
    Chain "chain",
    Won "won",
    Cleared "cleared",
    Lost "lost",
    ToppedOut "topped-out",
    TimeUp "time-up",
    Draw "draw",
    ControlUndo "control.undo", ControlHint "control.hint", Turns "turns", TurnsLeft "turns-left", Par "par", OnPar "on-par",
    OutOfTurns "out-of-turns", HintThinking "hint.thinking", HintNone "hint.none", HintCw "hint.cw", HintCcw "hint.ccw", HintUnknown "hint.unknown", HintStuck "hint.stuck",
    Replays "replays", ReplaysNone "replays.none", ReplaysFolder "replays.folder", ReplayDamaged "replay.damaged", ReplayNewer "replay.newer", ReplayStrange "replay.strange",
    ReplayDiffers "replay.differs", ReplayKeys "replay.keys", ReplayPlay "replay.play", ReplayRewind "replay.rewind", ReplayStep "replay.step",
    ReplayStepBack "replay.step-back", ReplaySpeed "replay.speed", Watch "watch", Showcase "showcase",
    TwoPlayers "two-players", TwoPlayersAbout "two-players.about", Player "player", Handicap "handicap", Character "character", Set "set", Waiting "waiting",
    Round "round", Wins "wins", Rematch "rematch",
    MoreGames "more-games", Next "next", Items "items", NewGame "new-game", Exit "exit",
    Keys "keys", Scene "scene", Grid "grid", GameOver "game-over", AllWon "all-won", Shuffle "shuffle",
    MoveTurn "move.turn", MoveStep "move.step", MoveHasten "move.hasten", MoveDrop "move.drop",
    MovePick "move.pick", MoveLetGo "move.let-go",
    Paused "paused",
    Resume "resume",
    Menu "menu",
    LeaveQuestion "leave.question",
    QuitQuestion "quit.question",
    Retry "retry",
    Continue "continue",
    Record "record",
    Leaderboard "leaderboard",
    Congratulations "congratulations",
    Thanks "thanks",
    NoticeNoSound "notice.no-sound",
    NoticePadGone "notice.pad-gone",
    NoticeSaveRestored "notice.save-restored",
    NoticeSaveDamaged "notice.save-damaged",
    NoticeSaveNewer "notice.save-newer",
    NoticeSaveFailed "notice.save-failed",
    TaskScore "task.score",
    TaskChain "task.chain",
    TaskCombo "task.combo",
    TaskOneBurst "task.one-burst",
    TaskBursts "task.bursts",
    TaskLevel "task.level",
    TaskSurvive "task.survive",
    TaskEmpty "task.empty",
    TaskClock "task.clock",
    GestureMove "gesture.move",
    GestureCw "gesture.cw",
    GestureCcw "gesture.ccw",
    MouseMove "mouse.move",
    MouseCw "mouse.cw",
    MouseCcw "mouse.ccw",
    GestureLeft "gesture.left",
    GestureRight "gesture.right",
    GestureDown "gesture.down",
    GestureDrop "gesture.drop",
    GestureButton "gesture.button",
    ShowcaseTouch "showcase.touch",
    Board "board",
    Download "download",
    OpenFile "open-file",
    SaveFiles "save-files",
    SaveFilesAbout "save-files.about",
    NoticeSaveOpened "notice.save-opened",
    NoticeNotASave "notice.not-a-save",
    NoticeStorage "notice.storage",
    WebNoGraphics "web.no-graphics",
    WebTooOld "web.too-old",
    WebDownloadFailed "web.download-failed",
    WebEditsLost "web.edits-lost",
    WebStopped "web.stopped",
    Auto "story.auto",
    Log "story.log",
    StarWin "star.win",
    StarWithin "star.within",
    StarTimeLeft "star.time-left",
    StarPar "star.par",
    MapGo "map.go",
    MapClosed "map.closed",
    NoticeClosed "notice.closed",
}
