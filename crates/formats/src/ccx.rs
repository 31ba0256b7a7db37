//! CCX files: the authors and story text of a DAT set (`docs/reference/format-dat.md`, 11).

use std::fmt::Write;

use roxmltree::{Document, Node, ParsingOptions};

use crate::{Fault, encoding::decode_text};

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

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node
        .attributes()
        .find(|a| a.name().eq_ignore_ascii_case(name));
    found.map(|a| a.value())
}

fn is(node: Node, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

/// The XML parser recurses, so a file of nothing but opening tags must not reach it.
fn nests_too_deep(text: &str) -> bool {
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let skip = |end| tag.split_once(end).map_or("", |(_, after)| after);
        rest = if tag.starts_with("![CDATA[") {
            skip("]]>")
        } else if let Some(comment) = tag.strip_prefix("!--") {
            comment.split_once("-->").map_or("", |(_, after)| after)
        } else if tag.starts_with('?') {
            skip("?>")
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
            tag
        } else {
            let mut quote = None;
            let end = tag.find(|c| {
                match quote {
                    None if c == '"' || c == '\'' => quote = Some(c),
                    Some(open) if c == open => quote = None,
                    _ => {}
                }
                c == '<' || (quote.is_none() && c == '>')
            });
            depth += usize::from(!tag[..end.unwrap_or(tag.len())].ends_with('/'));
            tag
        };
        if depth > 64 {
            return true;
        }
    }
    false
}

/// Reads a CCX file.
pub fn read(bytes: &[u8]) -> Result<Ccx, Fault> {
    let text = decode_text(bytes);
    if nests_too_deep(&text) {
        return Err(Fault::new("its elements are nested more than 64 deep"));
    }
    // A document type could define entities that expand without bound. None is needed.
    let text = match text
        .find("<!DOCTYPE")
        .and_then(|at| Some((at, at + text[at..].find('>')?)))
    {
        Some((from, to)) if !text[..from].contains("CDATA") => {
            format!("{}{}", &text[..from], &text[to + 1..])
        }
        _ => text,
    };
    let options = ParsingOptions {
        nodes_limit: 1 << 20,
        ..Default::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Fault::new(format!("it is not well-formed XML: {error}")))?;
    let root = document.root_element();
    if !is(root, "levelset") {
        return Err(Fault::new("its root element is not `levelset`"));
    }
    let text_of = |node, name| attribute(node, name).unwrap_or_default().to_owned();
    let pages = |level: Node, part: &str| -> Vec<String> {
        let parts = level.children().filter(|&node| is(node, part));
        let pages = parts
            .flat_map(|node| node.children())
            .filter(|&node| is(node, "page"));
        pages.map(|page| page_text(page, root)).collect()
    };
    let entry = |node| {
        Some(CcxLevel {
            position: attribute(node, "number")?
                .trim()
                .parse()
                .ok()
                .filter(|&n| n > 0)?,
            author: text_of(node, "author"),
            prologue: pages(node, "prologue"),
            epilogue: pages(node, "epilogue"),
        })
    };
    Ok(Ccx {
        description: text_of(root, "description"),
        copyright: text_of(root, "copyright"),
        author: text_of(root, "author"),
        levels: root
            .children()
            .filter(|&node| is(node, "level"))
            .filter_map(entry)
            .collect(),
    })
}

fn page_text(page: Node, root: Node) -> String {
    let text: String = page
        .descendants()
        .filter(Node::is_text)
        .filter_map(|node| node.text())
        .collect();
    match attribute(page, "format").or(attribute(root, "format")) {
        Some(format) if format.eq_ignore_ascii_case("html") => html_to_text(&text),
        _ => text.trim().to_owned(),
    }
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
        for line in words.split_inclusive('\n') {
            unescape(line.trim_end_matches('\n'), &mut marked);
            if line.ends_with('\n') {
                marked.push(' ');
            }
        }
    }
    let mut text = String::with_capacity(marked.len());
    for line in marked.lines().map(str::trim) {
        // Most lines have nothing to squeeze, and that is quick to see.
        if line
            .bytes()
            .fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
            && !line.contains("  ")
        {
            text.push_str(line);
        } else {
            text.push_str(&line.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
    }
    text.trim().to_owned()
}

fn unescape(html: &str, text: &mut String) {
    let mut pieces = html.split('&');
    text.push_str(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)))
        {
            Some((c, rest)) => {
                text.push(c);
                text.push_str(rest);
            }
            None => text.extend(["&", piece]),
        }
    }
}

fn entity(name: &str) -> Option<char> {
    #[rustfmt::skip]
    const NAMED: &[(&str, char)] = &[
        ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", ' '),
        ("mdash", '—'), ("ndash", '–'), ("hellip", '…'), ("lsquo", '‘'), ("rsquo", '’'),
        ("ldquo", '“'), ("rdquo", '”'), ("copy", '©'), ("eacute", 'é'),
    ];
    let Some(number) = name.strip_prefix('#') else {
        return NAMED
            .iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, c)| c);
    };
    char::from_u32(match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => number.parse().ok()?,
    })
}

fn escape(text: &str) -> String {
    let text = text.replace(
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\n', "&#10;")
}

/// Writes a CCX file, with its pages as plain text.
pub fn write(ccx: &Ccx) -> Vec<u8> {
    let attributes = |pairs: &[(&str, &String)]| -> String {
        let given = pairs.iter().filter(|(_, value)| !value.is_empty());
        given
            .map(|(name, value)| format!(" {name}=\"{}\"", escape(value)))
            .collect()
    };
    let about = [
        ("description", &ccx.description),
        ("copyright", &ccx.copyright),
        ("author", &ccx.author),
    ];
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<levelset{}>\n",
        attributes(&about)
    );
    for level in &ccx.levels {
        let author = attributes(&[("author", &level.author)]);
        let _ = writeln!(xml, "  <level number=\"{}\"{author}>", level.position);
        for (part, pages) in [("prologue", &level.prologue), ("epilogue", &level.epilogue)] {
            if !pages.is_empty() {
                let pages: String = pages
                    .iter()
                    .map(|page| format!("<page>{}</page>", escape(page)))
                    .collect();
                let _ = writeln!(xml, "    <{part}>{pages}</{part}>");
            }
        }
        xml.push_str("  </level>\n");
    }
    (xml + "</levelset>\n").into_bytes()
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
