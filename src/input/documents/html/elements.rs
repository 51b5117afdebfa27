//! What each element of HTML does to its text: whether it hides it, or separates words or
//! paragraphs.
//!
//! This follows a browser's default style sheet and the element's own attributes. A page's style
//! sheets are not applied.

use crate::input::documents::role::Role;

/// Describes the page that an `srcdoc` attribute holds, for the warning that it is not read.
pub const INLINE_PAGE: &str = "an iframe's srcdoc";

/// The role that an element has by its name alone.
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

/// Whether an element's own attributes hide it. `attribute` looks up the value of one by its name.
pub fn is_hidden_by_attributes(name: &str, attribute: impl Fn(&str) -> Option<String>) -> bool {
    // A page that hides all of itself means to show it once its scripts have run.
    if matches!(name, "html" | "body") {
        return false;
    }
    if let Some(style) = attribute("style")
        && let Some(display) = display_property(&style)
    {
        return display == "none";
    }
    if name == "dialog" && attribute("open").is_none() {
        return true;
    }
    // Text that is hidden "until-found" is only collapsed, and a search of the page shows it.
    attribute("hidden").is_some_and(|value| !value.eq_ignore_ascii_case("until-found"))
}

/// The value of `display` in a `style` attribute, in lower case. If there are several, the last
/// counts, except that one marked `!important` overrides any that is not.
fn display_property(style: &str) -> Option<String> {
    let style = without_comments(style).to_ascii_lowercase();
    let mut winner: Option<&str> = None;
    for declaration in style.split(';') {
        if let Some((property, value)) = declaration.split_once(':')
            && property.trim() == "display"
            && (is_important(value) || !winner.is_some_and(is_important))
        {
            winner = Some(value);
        }
    }
    let keyword = winner?.split('!').next().unwrap_or_default().trim();
    (!keyword.is_empty()).then(|| keyword.into())
}

fn is_important(value: &str) -> bool {
    value.contains('!')
}

/// Removes each `/* comment */` from CSS.
fn without_comments(css: &str) -> String {
    let mut pieces = css.split("/*");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((_comment, after)) = piece.split_once("*/") {
            kept.push_str(after);
        }
    }
    kept
}

/// Whether a valid page may leave out this element's end tag.
pub fn has_optional_end_tag(name: &str) -> bool {
    matches!(
        name,
        "p" | "li" | "dt" | "dd" | "tbody" | "tr" | "td" | "th" | "option" | "rt" | "rp"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::for_all;

    #[test]
    fn no_style_panics_and_the_last_important_display_counts() {
        let style = r"(display:|DISPLAY : |none|é|;|!important|/\*|\*/| ){0,12}";
        for_all(500, style, |style| {
            display_property(&style);
            let overridden = format!("{style} */;display:none!important;display:block");
            assert_eq!(display_property(&overridden).as_deref(), Some("none"));
        });
    }
}
