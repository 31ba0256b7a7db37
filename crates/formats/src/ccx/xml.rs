//! An XML file as a tree of elements, and back.

use quick_xml::{
    Reader, Writer, XmlVersion,
    escape::unescape,
    events::{BytesDecl, BytesStart, BytesText, Event},
};

use crate::Fault;

const DEEPEST: usize = 64;
const MOST_ELEMENTS: usize = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    /// Its own text. That of a page includes the text of any elements inside it.
    pub(super) text: String,
    pub(super) has_comment: bool,
}

fn malformed(error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("it is not well-formed XML: {error}"))
}

impl Element {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let found = self
            .attributes
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Adds an attribute, unless its value is empty.
    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.attributes
            .extend((!value.is_empty()).then(|| (name.into(), value.into())));
    }

    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    fn opened(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut element = Self::new(&String::from_utf8_lossy(tag.local_name().as_ref()));
        for attribute in tag.attributes().take(256) {
            let attribute = attribute?;
            let name = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((name, value.into_owned()));
        }
        Ok(element)
    }

    /// The root of a document.
    pub(super) fn read(text: &str) -> Result<Self, Fault> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut above, mut count) = (Self::default(), Vec::new(), 0);
        loop {
            match reader.read_event().map_err(malformed)? {
                Event::Start(_) if above.len() == DEEPEST || count == MOST_ELEMENTS => {
                    return Err(Fault::new(
                        "its elements are nested more than 64 deep, or number over a million",
                    ));
                }
                Event::Start(tag) => {
                    count += 1;
                    above.push(std::mem::replace(
                        &mut open,
                        Self::opened(&tag).map_err(malformed)?,
                    ));
                }
                Event::End(_) => {
                    let closed = std::mem::replace(&mut open, above.pop().unwrap_or_default());
                    if open.is("page") || above.iter().any(|outer| outer.is("page")) {
                        open.text += &closed.text;
                    }
                    open.has_comment |= closed.has_comment;
                    open.children.push(closed);
                }
                Event::Text(text) => open.text += &text.decode().map_err(malformed)?,
                Event::CData(text) => open.text += &text.decode().map_err(malformed)?,
                Event::GeneralRef(name) => {
                    let entity = format!("&{};", name.decode().map_err(malformed)?);
                    open.text += &unescape(&entity).map_err(malformed)?;
                }
                Event::Comment(_) => open.has_comment = true,
                Event::Eof if above.is_empty() && open.children.len() == 1 => {
                    return Ok(Self {
                        has_comment: open.has_comment,
                        ..open.children.remove(0)
                    });
                }
                Event::Eof => {
                    return Err(malformed(
                        "it does not have one root element that is closed",
                    ));
                }
                Event::Empty(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            }
        }
    }

    fn write_to(&self, writer: &mut Writer<Vec<u8>>) -> std::io::Result<()> {
        let is_barred = |c: char| {
            c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        let escaped =
            |text: &str| quick_xml::escape::escape(text.replace(is_barred, " ")).into_owned();
        let mut element = writer.create_element(&self.name);
        for (name, value) in &self.attributes {
            // A reader turns a bare line break in an attribute into a space.
            let value = escaped(value).replace('\n', "&#10;");
            element = element.with_attribute((name.as_bytes(), value.as_bytes()));
        }
        if self.children.is_empty() {
            element.write_text_content(BytesText::from_escaped(escaped(&self.text)))?;
        } else {
            element.write_inner_content(|writer| {
                self.children
                    .iter()
                    .try_for_each(|child| child.write_to(writer))
            })?;
        }
        Ok(())
    }

    /// A document with this root.
    pub(super) fn write(&self) -> Vec<u8> {
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
        writer
            .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
            .and_then(|()| self.write_to(&mut writer))
            .expect("writing to memory cannot fail");
        [writer.into_inner(), vec![b'\n']].concat()
    }
}
