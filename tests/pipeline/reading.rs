//! Files as different editors and systems leave them, and files past the limits.

use rorocube_schemas::{Code, folder, limits, link};
use rorocube_sim::Ticks;
use rorocube_testing::{Project, changed, shipped, shipped_file, with_files};

const LESSON: &str = "dialogue/lesson-1.ron";

fn codes(path: &str, bytes: &[u8]) -> Vec<Code> {
    with_files(&[(path, bytes)]).problems.iter().map(|problem| problem.code).collect()
}

#[test]
fn byte_order_marks_line_ends_and_utf_16_read_the_same() {
    let text = shipped().sources[LESSON].text.clone().unwrap();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 4] = [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in forms {
        let content = with_files(&[(LESSON, &bytes)]).content.unwrap();
        assert_eq!(content.dialogues["lesson-1"], shipped().dialogues["lesson-1"]);
        let file = &content.sources[LESSON];
        assert_eq!(
            file.encoding.encode(file.text.as_ref().unwrap()),
            bytes,
            "it must be saved as it came"
        );
    }
}

#[test]
fn gbk_and_big5_are_named() {
    for (codec, name, word) in
        [(encoding_rs::GBK, "GBK", "转转方块"), (encoding_rs::BIG5, "Big5", "轉轉方塊")]
    {
        let text = format!("Stage(\n    name: {{\"en\": \"{word}\"}},\n)");
        let problems = with_files(&[("stages/a.ron", &codec.encode(&text).0)]).problems;
        assert_eq!((problems.len(), problems[0].code, problems[0].line), (1, Code::Encoding, 2));
        assert!(problems[0].message.contains(name), "{}", problems[0].message);
    }
}

#[test]
fn litter_is_ignored_and_a_misplaced_file_is_not() {
    let project = Project::default();
    for path in [
        ".DS_Store",
        "stages/._a.ron",
        "stages/.#a.ron",
        "stages/a.ron~",
        "stages/.a.ron.swp",
        "stages/#a.ron#",
        ".git/a.ron",
        "stage/a.ron",
    ] {
        project.write(path, [0, 159, 146, 150]);
    }
    let report = link(&folder::read(&project.root));
    let found: Vec<_> =
        report.problems.iter().map(|problem| (problem.code, problem.file.as_str())).collect();
    assert_eq!(found, [(Code::StrayFile, "stage/a.ron")]);
    assert!(report.content.is_some());
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(codes("stages/a.ron", "N(".repeat(100_000).as_bytes()), [Code::Limit]);
    assert_eq!(codes("stages/a.ron", &vec![b' '; limits::RON_BYTES as usize + 1]), [Code::Limit]);
    let many =
        format!("Bot({})", (0..5000).map(|number| format!("x{number}: 1,")).collect::<String>());
    assert_eq!(codes("bots/a.ron", many.as_bytes()).len(), limits::PROBLEMS_PER_FILE + 1);
}

#[test]
fn brisk_inherits_everything_but_timings() {
    let content = shipped();
    let (classic, mut brisk) =
        (&content.rulesets["rorocube"], (*content.rulesets["rorocube-brisk"]).clone());
    assert!(
        brisk.frame.turn_ms < classic.frame.turn_ms && brisk.falling.speed > classic.falling.speed
    );
    (brisk.frame.turn_ms, brisk.falling.speed) = (classic.frame.turn_ms, classic.falling.speed);
    assert_eq!(brisk, **classic);
}

/// Every number in the files that the rules and bots read, at each end of anything that it could be.
#[test]
fn any_figure_is_refused_or_plays() {
    let paths = [
        "rules/rorocube.ron",
        "attacks/standard.ron",
        "bots/casual.ron",
        "stages/missions/mission-5-1.ron",
    ];
    let (mut played, mut refused) = (0, 0);
    for path in paths {
        let text = shipped_file(path).text.clone().unwrap();
        let is_code = |at: usize| !text[..at].rsplit('\n').next().unwrap().contains(['/', '"']);
        let starts = text.char_indices().filter(|&(at, c)| {
            c.is_ascii_digit() && !text[..at].ends_with(|c: char| c.is_ascii_digit()) && is_code(at)
        });
        for ((at, _), figure) in
            starts.flat_map(|start| ["0", "2", "60000", "4294967295"].map(|figure| (start, figure)))
        {
            let mutant = format!(
                "{}{figure}{}",
                &text[..at],
                text[at..].trim_start_matches(|c: char| c.is_ascii_digit())
            );
            match with_files(&[(path, mutant.as_bytes())]).content {
                Some(content) => {
                    rorocube_bots::play_out(
                        content.stages["mission-5-1"].setup(0).clone(),
                        1,
                        &[content.bots["casual"].clone()],
                        Ticks(1500),
                    );
                    played += 1;
                }
                None => refused += 1,
            }
        }
    }
    assert!(played > 100 && refused > 50, "{played} played, {refused} refused");
}

#[test]
fn a_trailing_point_and_bare_carriage_returns_are_ron() {
    let theme = changed("theme.ron", "row: 46,", "row: 46.,").replace('\n', "\r");
    assert_eq!(
        with_files(&[("theme.ron", theme.as_bytes())]).content.unwrap().theme.layout,
        shipped().theme.layout
    );
}
