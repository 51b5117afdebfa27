//! What each element of HTML does to its text, as a browser's own style sheet has it.

use crate::input::documents::role::Role;

/// The attributes that [`is_hidden_by_attributes`] asks for.
pub const DISPLAY_ATTRIBUTES: [&str; 3] = ["hidden", "style", "open"];

/// What an `srcdoc` attribute holds, for the warning that it is not read.
pub const INLINE_PAGE: &str = "an iframe's srcdoc";

pub fn role(name: &str) -> Role {
    match name {
        "script" | "style" | "title" | "template" | "noscript" | "noframes" | "noembed"
        | "iframe" | "audio" | "video" | "canvas" | "desc" | "metadata" | "annotation"
        | "datalist" | "del" | "rt" | "rp" => Role::Hidden,
        "br" | "img" | "input" | "button" | "label" | "select" | "option" | "textarea" | "q"
        | "svg" | "text" | "math" => Role::Break,
        "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center" | "dd"
        | "details" | "dialog" | "dir" | "div" | "dl" | "dt" | "fieldset" | "figcaption"
        | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header"
        | "hgroup" | "hr" | "legend" | "li" | "listing" | "main" | "menu" | "nav" | "ol" | "p"
        | "plaintext" | "pre" | "search" | "section" | "summary" | "table" | "td" | "th" | "tr"
        | "ul" | "xmp" => Role::Block,
        _ => Role::Inline,
    }
}

/// Whether an element's own attributes hide it. `attribute` gives the value of one.
pub fn is_hidden_by_attributes(name: &str, attribute: impl Fn(&str) -> Option<String>) -> bool {
    // A page that hides all of itself means to show it once its scripts have run.
    if matches!(name, "html" | "body") {
        return false;
    }
    match attribute("style").and_then(|style| display(&style)) {
        Some(display) => display == "none",
        None if name == "dialog" && attribute("open").is_none() => true,
        None => attribute("hidden").is_some_and(|value| !value.eq_ignore_ascii_case("until-found")),
    }
}

/// The value of `display` in a `style` attribute: the last one, unless another is `!important`.
fn display(style: &str) -> Option<String> {
    let mut pieces = style.split("/*");
    let start = pieces.next();
    let after_comments = pieces.filter_map(|piece| Some(piece.split_once("*/")?.1));
    let style = start
        .into_iter()
        .chain(after_comments)
        .collect::<String>()
        .to_ascii_lowercase();

    let declarations = style
        .split(';')
        .filter_map(|declaration| declaration.split_once(':'));
    let values = declarations.filter(|(property, _)| property.trim() == "display");
    let (_, value) = values.max_by_key(|(_, value)| value.contains('!'))?;
    let keyword = value.split('!').next().unwrap_or_default().trim();
    (!keyword.is_empty()).then(|| keyword.into())
}

/// Whether a page may leave out this element's end tag, and still be right.
pub fn may_stay_open(name: &str) -> bool {
    matches!(
        name,
        "p" | "li" | "dt" | "dd" | "tbody" | "tr" | "td" | "th" | "option" | "rt" | "rp"
    )
}
