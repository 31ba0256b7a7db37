//! The README and `docs` as web pages, which need no server and no Markdown viewer.

use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::{Archive, Result, read, root};

pub(super) fn add_to(archive: &mut Archive) -> Result {
    let mut pages = vec!["README.md".to_owned(), "ARCHITECTURE.md".to_owned()];
    for folder in ["docs", "docs/reference"] {
        for entry in fs::read_dir(root().join(folder))? {
            pages.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    for path in pages.iter().filter(|path| path.ends_with(".md")) {
        let page = web_page(path, &String::from_utf8(read(path)?)?);
        archive.add(format!("manual/{}", web_name(path)), page);
    }
    archive.add("manual/manual.css", read("packaging/manual.css")?);
    archive.add("manual/icon.png", read("packaging/icons/32.png")?);
    archive.add_folder("manual/docs/images/", &root().join("docs/images"))
}

fn web_name(path: &str) -> String {
    path.replace("README.md", "index.md")
        .replace(".md", ".html")
}

/// Where a link on the page at `path` leads, unless that is to source code, which the manual lacks.
fn web_link(path: &str, link: &str) -> Option<String> {
    if link.starts_with('#') || link.contains("://") {
        return Some(link.into());
    }
    let file = link.split('#').next()?;
    let target = root().join(path).with_file_name(file).canonicalize().ok()?;
    let root = root().canonicalize().ok()?;
    if target.starts_with(root.join("docs")) && target.is_dir() {
        return Some(format!("{file}/index.html"));
    }
    let is_top_page = target.parent() == Some(&root) && file.ends_with(".md");
    (is_top_page || target.starts_with(root.join("docs"))).then(|| web_name(link))
}

/// The name that a forge gives a heading, which is what the pages' links use.
fn anchor(heading: &str) -> String {
    let kept = |c: char| c.is_alphanumeric() || " -_".contains(c);
    heading
        .to_lowercase()
        .replace(|c| !kept(c), "")
        .replace(' ', "-")
}

/// The words up to the end of a heading.
fn heading_text(events: &[Event]) -> String {
    let inside = events
        .iter()
        .take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    inside
        .filter_map(|event| match event {
            Event::Text(text) | Event::Code(text) => Some(&**text),
            _ => None,
        })
        .collect()
}

fn web_page(path: &str, markdown: &str) -> String {
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let mut is_linked = false;
    let changed = events.iter().enumerate().filter_map(|(index, event)| {
        let mut event = event.clone();
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(anchor(&heading_text(&events[index..])).into());
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let link = web_link(path, dest_url);
                is_linked = link.is_some();
                *dest_url = link?.into();
            }
            Event::End(TagEnd::Link) if !is_linked => return None,
            _ => {}
        }
        Some(event)
    });
    let (mut body, mut title) = (String::new(), String::new());
    html::push_html(&mut body, changed);
    html::push_html(
        &mut title,
        [Event::Text(heading_text(&events).into())].into_iter(),
    );
    let top = "../".repeat(path.matches('/').count());
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{top}icon.png">
<link rel="stylesheet" href="{top}manual.css">
<nav><a href="{top}index.html#the-manual"><img src="{top}icon.png" alt="">The chipwright manual</a></nav>
<main>
{body}</main>
</html>
"#
    )
}
