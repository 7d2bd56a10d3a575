//! What a browser would show of an SVG file, and the renderer leaves out.

use data_url::DataUrl;
use resvg::usvg::roxmltree::{Document, Node};

use super::{Omission, svg::NAMESPACE};

/// How many are reported for one file.
const MOST: usize = 20;
const ANIMATE: &str = "animate it with `keys` and `layers` in the manifest";
const EMBED: &str = "embed that picture in the SVG file";

/// The first omission of each kind.
pub(super) fn undrawn(xml: &Document) -> Vec<Omission> {
    let styles = xml.descendants().filter(|node| node.has_tag_name("style"));
    let css: String = styles.map(words).collect();
    let hidden = hidden_classes(&css);
    let mut found: Vec<(Omission, Node)> = Vec::new();
    for node in xml.descendants() {
        let Some(omission) = omission(node) else { continue };
        if !found.iter().any(|(earlier, _)| *earlier == omission)
            && !node.ancestors().any(|outer| is_hidden(outer, &hidden))
        {
            found.push((omission, node));
        }
        if found.len() == MOST {
            break;
        }
    }
    let placed = |(omission, node): (Omission, Node)| {
        let line = xml.text_pos_at(node.range().start).row;
        Omission { what: format!("{}, on line {line}", omission.what), ..omission }
    };
    found.into_iter().map(placed).collect()
}

fn omission(node: Node) -> Option<Omission> {
    if node.tag_name().namespace().is_some_and(|namespace| namespace != NAMESPACE) {
        return None;
    }
    let link = node.attributes().find(|attribute| attribute.name() == "href");
    let link = link.map_or("", |attribute| attribute.value().trim());
    let has_variable = || {
        node.attributes().any(|attribute| attribute.value().contains("var(--"))
            || node.has_tag_name("style") && words(node).contains("var(--")
    };
    let (what, fix) = match node.tag_name().name() {
        "text" | "flowRoot" if !words(node).trim().is_empty() => {
            ("its text", "turn the text into paths: Object to Path, or Create Outlines")
        }
        // Illustrator keeps its own data in one that browsers pass over too.
        "foreignObject" if !node.has_attribute("requiredExtensions") => {
            ("its HTML", "turn it into paths, or export the picture as PNG")
        }
        "animate" | "animateTransform" | "animateMotion" | "set" => ("its animation", ANIMATE),
        "style" if words(node).contains("@keyframes") => ("its animation", ANIMATE),
        "script" => ("what its script does", ANIMATE),
        "meshgradient" | "meshGradient" | "hatch" => {
            ("its mesh or hatch fill", "use a plain gradient, or export the picture as PNG")
        }
        "image" | "feImage" | "use" if !link.is_empty() && !link.starts_with('#') => {
            match DataUrl::process(link).map(|url| url.decode_to_vec()) {
                Ok(Ok(_)) => return None,
                Ok(Err(_)) => ("a picture inside it, since its base64 is damaged", EMBED),
                Err(_) => {
                    let link: String = link.chars().take(100).collect();
                    let what = format!("the picture that it links to, `{link}`");
                    return Some(Omission::new(what, EMBED));
                }
            }
        }
        _ if has_variable() => ("the values of its CSS variables", "write each value in its place"),
        _ => return None,
    };
    Some(Omission::new(what, fix))
}

fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|part| part.text()).collect()
}

fn hides(declarations: &str) -> bool {
    declarations.replace(' ', "").contains("display:none")
}

fn hidden_classes(css: &str) -> Vec<&str> {
    let rules = css.split('}').filter_map(|rule| rule.split_once('{'));
    rules
        .filter(|(_, declarations)| hides(declarations))
        .flat_map(|(selectors, _)| selectors.split(','))
        .filter_map(|selector| selector.trim().strip_prefix('.'))
        .collect()
}

fn is_hidden(node: Node, hidden_classes: &[&str]) -> bool {
    let mut classes = node.attribute("class").unwrap_or_default().split_whitespace();
    node.attribute("display") == Some("none")
        || node.attribute("style").is_some_and(hides)
        || classes.any(|class| hidden_classes.contains(&class))
}
