//! What a CCX file or a script says about a level, as entries. A page may have a CCX file's
//! attributes, as in `prologue format=html color=#00FF00: <p>Hello.</p>`.

use std::sync::Arc;

use chipwright_level::{Markup, Story};

use super::{
    entries::{Entry, Source, write_text, write_wrapped},
    solution,
};
use crate::{Fault, ccx::styled_page};

fn read_attributes(source: Source, words: &str) -> Result<Vec<(String, String)>, Fault> {
    let attribute = |word: &str| {
        let (name, value) = word.split_once('=').unwrap_or_default();
        let attribute = Some((name.into(), value.into())).filter(is_writable);
        attribute.ok_or_else(|| source.fault(word, "expected a CCX attribute, such as format=html"))
    };
    words.split_whitespace().map(attribute).collect()
}

fn is_writable((name, value): &(String, String)) -> bool {
    !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphabetic())
        && !["number", "author"]
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own))
        && !value.contains(|c: char| c.is_whitespace() || c.is_control() || c == ':')
}

fn words(attributes: &[(String, String)]) -> String {
    let writable = attributes.iter().filter(|attribute| is_writable(attribute));
    writable
        .map(|(name, value)| format!(" {name}={value}"))
        .collect()
}

/// Reads those of a level's entries that are its story.
pub(super) fn read(source: Source, entries: &[Entry]) -> Result<Story, Fault> {
    let (mut story, mut markup) = (Story::default(), Markup::default());
    for (key, pages) in [
        ("prologue", &mut story.prologue),
        ("epilogue", &mut story.epilogue),
    ] {
        for entry in entries
            .iter()
            .filter(|entry| entry.key.eq_ignore_ascii_case(key))
        {
            let mut text = source.text(entry.value)?;
            if !entry.options.is_empty() {
                let page = styled_page(&text, read_attributes(source, entry.options)?);
                text.clone_from(&page.text);
                markup.pages.push(page);
            }
            pages.push(text);
        }
    }
    for Entry { key, value, .. } in entries {
        match key.to_ascii_lowercase().as_str() {
            "credit" => story.author = source.text(value)?,
            "music" => story.music = source.text(value)?,
            "ccx" => markup.attributes = read_attributes(source, value)?,
            "unfit-for" => {
                let ruleset = |word: &str| solution::ruleset(source, word.trim_end_matches(','));
                story.unfit_for = value
                    .split_whitespace()
                    .map(ruleset)
                    .collect::<Result<_, _>>()?;
            }
            _ => {}
        }
    }
    story.markup = (markup != Markup::default()).then(|| Arc::new(markup));
    Ok(story)
}

/// Whether it takes version 2 of the text pack to say all of it.
pub(super) fn needs_version_2(story: &Story) -> bool {
    !story.music.is_empty() || !story.unfit_for.is_empty() || story.markup.is_some()
}

/// Writes all but the credit, which goes with the author.
pub(super) fn write(out: &mut String, story: &Story) {
    if !story.music.is_empty() {
        write_text(out, "music", &story.music);
    }
    let markup = story.markup.as_deref();
    let unfit: Vec<_> = story
        .unfit_for
        .iter()
        .map(|ruleset| ruleset.name())
        .collect();
    let flags = markup.map_or(String::new(), |markup| words(&markup.attributes));
    for (key, list) in [
        ("unfit-for", unfit),
        ("ccx", flags.split_whitespace().collect()),
    ] {
        if !list.is_empty() {
            write_wrapped(out, key, list.into_iter());
        }
    }
    let mut styled: Vec<_> = markup.iter().flat_map(|markup| &markup.pages).collect();
    for (key, pages) in [("prologue", &story.prologue), ("epilogue", &story.epilogue)] {
        for text in pages {
            match styled
                .iter()
                .position(|page| page.text == *text)
                .map(|place| styled.remove(place))
            {
                Some(page) => write_text(
                    out,
                    &format!("{key}{}", words(&page.attributes)),
                    &page.content,
                ),
                None => write_text(out, key, text),
            }
        }
    }
}
