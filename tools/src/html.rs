//! What the HTML reports share.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// A whole page, which can load nothing, and can run nothing unless it has a `script`. `style` follows the shared rules.
pub(crate) fn page(
    title: &str,
    style: &'static str,
    script: Option<&'static str>,
    body: Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content={ (POLICY) @if script.is_some() { "; script-src 'unsafe-inline'" } };
                title { (title) }
                style { (PreEscaped(include_str!("html.css"))) (PreEscaped(style)) }
            }
            body {
                h1 { (title) }
                (body)
                @if let Some(script) = script { script { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string()
}
