//! CCX files: the authors and story text of a DAT set (`docs/reference/format-dat.md`, 11).

mod xml;

use std::{collections::BTreeMap, sync::Arc};

use chipwright_level::{Markup, Pack, Ruleset, Story, StyledPage};

use self::xml::Element;
use crate::{Fault, dat::LONGEST_TEXT, encoding::decode_text};

const ABOUT: [&str; 3] = ["description", "copyright", "author"];
const RULESETS: [(&str, Ruleset); 3] = [
    ("ms", Ruleset::Ms),
    ("lynx", Ruleset::Lynx),
    ("pedantic", Ruleset::LynxPedantic),
];
const PAGE_STYLES: [&str; 5] = ["format", "align", "valign", "color", "bgcolor"];

/// What a CCX file says, with its pages as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ccx {
    /// About the set.
    pub description: String,
    /// The set's copyright line.
    pub copyright: String,
    /// The author of each level that names none.
    pub author: String,
    /// The entries for single levels, in file order.
    pub levels: Vec<CcxLevel>,
}

/// A CCX file's entry for one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CcxLevel {
    /// The level's position in the set, from 1.
    pub position: usize,
    /// Its own author, if it names one.
    pub author: String,
    /// Pages shown before the level.
    pub prologue: Vec<String>,
    /// Pages shown after winning it.
    pub epilogue: Vec<String>,
}

fn root_of(bytes: &[u8]) -> Result<Element, Fault> {
    let root = Element::read(&decode_text(bytes))?;
    if root.is("levelset") {
        Ok(root)
    } else {
        Err(Fault::new("its root element is not `levelset`"))
    }
}

fn about(root: &Element) -> [String; 3] {
    ABOUT.map(|name| root.get(name).unwrap_or_default().to_owned())
}

/// An element's attributes, with those of `names` that it takes from the root.
fn with_inherited(element: &Element, root: &Element, names: &[&str]) -> Vec<(String, String)> {
    let lacking = names.iter().filter(|name| element.get(name).is_none());
    // A long value on every level would multiply a small file.
    let inherited = lacking.filter_map(|&name| {
        Some((
            name.into(),
            root.get(name).filter(|value| value.len() < 64)?.into(),
        ))
    });
    let in_lower_case = |(name, value): (String, String)| {
        let name = name.to_ascii_lowercase();
        let is_keyword = names.contains(&name.as_str());
        (
            name,
            if is_keyword {
                value.to_ascii_lowercase()
            } else {
                value
            },
        )
    };
    element
        .attributes
        .iter()
        .cloned()
        .chain(inherited)
        .map(in_lower_case)
        .collect()
}

pub(crate) fn styled_page(content: &str, attributes: Vec<(String, String)>) -> StyledPage {
    let is_html = |(name, value): &(String, String)| {
        name.eq_ignore_ascii_case("format") && value.eq_ignore_ascii_case("html")
    };
    let mut page = StyledPage::default();
    if attributes.iter().any(is_html) {
        page.content = content
            .trim()
            .lines()
            .map(str::trim_end)
            .collect::<Vec<_>>()
            .join("\n");
        page.text = html_to_text(&page.content);
    } else {
        (page.content, page.text) = (content.trim().into(), content.trim().into());
    }
    page.attributes = attributes;
    page
}

fn story_of(level: &Element, root: &Element) -> Story {
    let (mut story, mut markup) = (Story::default(), Markup::default());
    for (name, value) in with_inherited(level, root, &RULESETS.map(|(name, _)| name)) {
        let is = |known: &str| name == known;
        match RULESETS.iter().find(|(known, _)| is(known)) {
            Some(&(_, ruleset)) if value == "no" => story.unfit_for.push(ruleset),
            _ if is("author") => story.author = value,
            _ if is("number") => {}
            _ => markup.attributes.push((name, value)),
        }
    }
    story.unfit_for.sort();
    story.unfit_for.dedup();
    for (part, texts) in [
        ("prologue", &mut story.prologue),
        ("epilogue", &mut story.epilogue),
    ] {
        for page in level.all(part).flat_map(|part| part.all("page")) {
            let page = styled_page(&page.text, with_inherited(page, root, &PAGE_STYLES));
            texts.push(page.text.clone());
            markup
                .pages
                .extend((!page.attributes.is_empty()).then_some(page));
        }
    }
    story.markup = (markup != Markup::default()).then(|| Arc::new(markup));
    story
}

/// Each entry's position and story, in file order.
fn entries(root: &Element) -> impl Iterator<Item = (usize, Story)> {
    root.all("level").filter_map(|level| {
        let position = level
            .get("number")?
            .trim()
            .parse()
            .ok()
            .filter(|&n| n > 0)?;
        Some((position, story_of(level, root)))
    })
}

/// The stories of a set of `count` levels, and whether the file speaks of any more.
fn stories(root: &Element, count: usize) -> (Vec<Story>, bool) {
    let mut entries: BTreeMap<usize, Story> = entries(root).collect();
    let unlisted = story_of(&Element::default(), root);
    let author: String = root
        .get("author")
        .unwrap_or_default()
        .chars()
        .take(LONGEST_TEXT)
        .collect();
    let story = |position| {
        let mut story = entries
            .remove(&position)
            .unwrap_or_else(|| unlisted.clone());
        if story.author.is_empty() {
            story.author.clone_from(&author);
        }
        story
    };
    ((1..=count).map(story).collect(), !entries.is_empty())
}

/// Reads the words of a CCX file.
pub fn read(bytes: &[u8]) -> Result<Ccx, Fault> {
    let root = root_of(bytes)?;
    let [description, copyright, author] = about(&root);
    let entry = |(
        position,
        Story {
            author,
            prologue,
            epilogue,
            ..
        },
    )| CcxLevel {
        position,
        author,
        prologue,
        epilogue,
    };
    Ok(Ccx {
        description,
        copyright,
        author,
        levels: entries(&root).map(entry).collect(),
    })
}

/// Gives a set all that a CCX file says, in place of any story and credits that it has.
pub fn apply(bytes: &[u8], pack: &mut Pack) -> Result<(), Fault> {
    let root = root_of(bytes)?;
    [pack.description, pack.copyright, pack.author] = about(&root);
    for (story, level) in stories(&root, pack.levels.len())
        .0
        .into_iter()
        .zip(&mut pack.levels)
    {
        level.story = story;
    }
    pack.sources.ccx = Some(bytes.into());
    Ok(())
}

/// Whether a file has comments or unknown elements, or cannot be read, so that only a copy keeps all of it.
pub fn has_remarks(bytes: &[u8]) -> bool {
    fn has_unknown(element: &Element) -> bool {
        let is_known = |child: &Element| {
            ["level", "style", "prologue", "epilogue", "page"]
                .iter()
                .any(|name| child.is(name))
        };
        element
            .children
            .iter()
            .any(|child| !is_known(child) || has_unknown(child))
    }
    root_of(bytes).map_or(true, |root| root.has_comment || has_unknown(&root))
}

/// The words of an HTML page, with a blank line between paragraphs.
fn html_to_text(html: &str) -> String {
    let mut marked = String::with_capacity(html.len());
    for (index, piece) in html.split('<').enumerate() {
        let (tag, words) = match piece.split_once('>') {
            Some(parts) if index > 0 => parts,
            _ => ("", piece),
        };
        let name = tag
            .trim_start_matches('/')
            .split([' ', '/', '\n'])
            .next()
            .unwrap_or_default();
        let is = |known: &&str| name.eq_ignore_ascii_case(known);
        if is(&"br") {
            marked.push('\n');
        } else if ["p", "div", "blockquote"].iter().any(is) {
            marked.push_str("\n\n");
        }
        html_escape::decode_html_entities_to_string(words.replace('\n', " "), &mut marked);
    }
    let mut text = String::with_capacity(marked.len());
    for line in marked.lines().map(str::trim) {
        text += &line.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
    }
    text.trim().to_owned()
}

/// A level's entry, unless it would say nothing.
fn entry_for(position: usize, story: &Story, set_author: &str) -> Option<Element> {
    let mut level = Element::new("level");
    level.set("number", &position.to_string());
    if story.author != set_author {
        level.set("author", &story.author);
    }
    let markup = story.markup.as_deref();
    level
        .attributes
        .extend(markup.iter().flat_map(|markup| markup.attributes.clone()));
    for (name, _) in RULESETS
        .iter()
        .filter(|(_, ruleset)| story.unfit_for.contains(ruleset))
    {
        level
            .attributes
            .retain(|(key, _)| !key.eq_ignore_ascii_case(name));
        level.set(name, "no");
    }
    let page = |text: &String| {
        let mut page = Element::new("page");
        (page.text, page.attributes) = match markup
            .and_then(|markup| markup.pages.iter().find(|styled| styled.text == *text))
        {
            Some(styled) => (styled.content.clone(), styled.attributes.clone()),
            None => (text.clone(), Vec::new()),
        };
        page
    };
    for (name, pages) in [("prologue", &story.prologue), ("epilogue", &story.epilogue)] {
        let children: Vec<_> = pages.iter().map(page).collect();
        level
            .children
            .extend((!children.is_empty()).then(|| Element {
                children,
                ..Element::new(name)
            }));
    }
    (level.attributes.len() > 1 || !level.children.is_empty()).then_some(level)
}

fn root_for(texts: [&String; 3], children: impl Iterator<Item = Element>) -> Element {
    let mut root = Element {
        children: children.collect(),
        ..Element::new("levelset")
    };
    ABOUT
        .iter()
        .zip(texts)
        .for_each(|(name, text)| root.set(name, text));
    root
}

/// Writes a CCX file, with its pages as plain text.
pub fn write(ccx: &Ccx) -> Vec<u8> {
    let entry = |level: &CcxLevel| {
        let mut story = Story::default();
        (story.author, story.prologue, story.epilogue) = (
            level.author.clone(),
            level.prologue.clone(),
            level.epilogue.clone(),
        );
        entry_for(level.position, &story, "").unwrap_or_else(|| Element {
            attributes: vec![("number".into(), level.position.to_string())],
            ..Element::new("level")
        })
    };
    root_for(
        [&ccx.description, &ccx.copyright, &ccx.author],
        ccx.levels.iter().map(entry),
    )
    .write()
}

/// The CCX file for a set, if it has anything to say. That is the one it was read with, for as long
/// as that says the same. Otherwise each level still keeps its flags, and each page its markup.
pub fn write_for(pack: &Pack) -> Option<Vec<u8>> {
    let texts = [&pack.description, &pack.copyright, &pack.author];
    let ours = || pack.levels.iter().map(|level| &level.story);
    let old = pack
        .sources
        .ccx
        .as_deref()
        .and_then(|bytes| Some((bytes, root_of(bytes).ok()?)));
    if let Some((bytes, root)) = &old
        && let (theirs, false) = stories(root, pack.levels.len())
        && about(root).each_ref() == texts
        && theirs.iter().eq(ours())
    {
        return Some(bytes.to_vec());
    }
    let styles = old.iter().flat_map(|(_, root)| root.all("style")).cloned();
    let levels = (1..)
        .zip(ours())
        .filter_map(|(position, story)| entry_for(position, story, &pack.author));
    let root = root_for(texts, styles.chain(levels));
    (!root.attributes.is_empty() || !root.children.is_empty()).then(|| root.write())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"<levelset author="A &amp; B" format="html"><level number="2" author="C">
        <prologue><page><![CDATA[<p>The <i>gate</i>
        is shut.</p><p>Knock&hellip;<br/>twice.</p>]]></page></prologue></level><level/></levelset>"#;

    #[test]
    fn pages_become_plain_text_and_survive_writing() {
        let ccx = read(SAMPLE.as_bytes()).unwrap();
        assert_eq!(ccx.author, "A & B");
        assert_eq!(ccx.levels.len(), 1);
        assert_eq!(
            ccx.levels[0].prologue,
            ["The gate is shut.\n\nKnock…\ntwice."]
        );
        assert_eq!(read(&write(&ccx)), Ok(ccx));
    }

    #[test]
    fn deep_nesting_is_refused() {
        let deep = format!("<levelset>{}", "<a b='/>'>".repeat(100_000));
        assert!(read(deep.as_bytes()).unwrap_err().cause.contains("nested"));
    }
}
