//! What the HTML reports share.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A whole page, which can load and run nothing. `style` follows the shared rules.
pub(crate) fn page(title: &str, style: &'static str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("html.css"))) (PreEscaped(style)) }
            }
            body {
                h1 { (title) }
                (body)
            }
        }
    };
    page.into_string()
}
