//! Ways to take a project past each of its limits.

use std::fs::{self, File};

use crate::Project;

const STAGE: &str = "stages/missions/mission-1-1.ron";

type Excess = (&'static str, &'static str, fn(&Project));

/// The words that name the limit, the `roro` command that meets it, and what passes it.
pub fn past_each_limit() -> [Excess; 9] {
    fn huge(project: &Project, path: &str) {
        File::create(project.root.join(path)).unwrap().set_len(2 << 30).unwrap();
    }
    [
        ("limit of 16 MiB", "check", |project| huge(project, STAGE)),
        ("limit of 128 MiB", "check", |project| huge(project, "art/scenes/story.svg")),
        ("limit of 32 MiB", "text import a.csv", |project| huge(project, "a.csv")),
        ("limit of 64", "check", |project| project.write(STAGE, "N(".repeat(4 << 20))),
        ("limit of 100000 files", "check", |project| {
            // Links are far quicker to make than files, and a file can have only so many.
            for (count, path) in
                (0..100_001).map(|count| (count, project.root.join(format!("bots/{count}.ron"))))
            {
                let first = project.root.join(format!("bots/{}.ron", count / 1000 * 1000));
                if path == first { fs::write(path, "") } else { fs::hard_link(first, path) }
                    .unwrap();
            }
        }),
        ("limit of 16 MiB", "check", |project| {
            let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            std::io::Write::write_all(&mut zipped, &vec![b' '; 17 << 20]).unwrap();
            project.write("art/scenes/story.svg", zipped.finish().unwrap());
        }),
        ("limit of 8192 px", "check", |project| {
            image::GrayImage::new(8193, 1).save(project.root.join("art/wide.png")).unwrap();
            project.write("art/wide.ron", "Art(sprites: {\"wide\": (file: \"wide.png\")})");
        }),
        ("limit of 10 minutes", "check", |project| {
            // 601 seconds of 8-bit mono at 8,000 Hz.
            let length = 601 * 8000_u32;
            let format = [1_u32 | 1 << 16, 8000, 8000, 1 | 8 << 16].map(u32::to_le_bytes).concat();
            let head = [
                b"RIFF",
                &(length + 36).to_le_bytes()[..],
                b"WAVEfmt ",
                &16_u32.to_le_bytes(),
                &format,
                b"data",
                &length.to_le_bytes(),
            ];
            project.write(
                "audio/effects/fall-over.wav",
                [head.concat(), vec![128; length as usize]].concat(),
            );
        }),
        ("limit of 128 cells", "check", |project| {
            project.replace(
                STAGE,
                "clock_s",
                "overrides: (board: (width: 64, height: 64)), clock_s",
            )
        }),
    ]
}
