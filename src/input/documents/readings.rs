//! Keeps one of the readings that a TEI edition gives for a passage.
//!
//! A `choice` has what the source says beside what the editor makes of it, and an `app` has what
//! each manuscript says. The editor's reading is kept, or else the first. Its content is passed on
//! as if it stood in the place of the whole `choice` or `app`, so it may be part of a word.

use anyhow::{Result, ensure};
use quick_xml::events::BytesStart;

use super::events::Event;
use crate::input::is_space;

/// The memory for first readings that wait to see whether the editor's follows.
const MOST_HELD: usize = 32 << 20;

/// What a child of a `choice` or an `app` is.
#[derive(Clone, Copy, PartialEq)]
enum Child {
    EditorsReading,
    OtherReading,
    GroupOfReadings,
    /// The sigla of manuscripts, which are no text.
    Witnesses,
    Note,
}

/// Other vocabularies use `choice` and `app` too, but not with these children.
fn child_of(parent: &str, name: &str) -> Option<Child> {
    Some(match (parent, name) {
        ("choice", "corr" | "reg" | "expan" | "ex") | ("app", "lem") => Child::EditorsReading,
        ("choice", "sic" | "orig" | "abbr" | "am" | "unclear" | "seg" | "supplied")
        | ("app", "rdg") => Child::OtherReading,
        ("app", "rdgGrp") => Child::GroupOfReadings,
        ("app", "wit" | "witDetail") => Child::Witnesses,
        ("app", "note") => Child::Note,
        _ => return None,
    })
}

/// An element that is open, by what becomes of it.
enum Frame {
    Ordinary,
    /// A `choice` or an `app`, or a group of readings in one. Only its readings matter.
    Alternatives {
        is_group: bool,
    },
    /// A reading whose content is passed on.
    Kept,
    /// A reading whose content is held.
    Held,
    Dropped,
}

/// What is known of an open `choice` or `app`.
struct Alternatives {
    name: &'static str,
    has_editors_reading: bool,
    first_reading: Option<Vec<Event<'static>>>,
}

/// A `choice` or an `app` that has had no child yet, and so may not be TEI's.
struct Undecided {
    name: &'static str,
    start: BytesStart<'static>,
    has_space: bool,
}

pub struct ReadingFilter<Visit> {
    visit: Visit,
    open: Vec<Frame>,
    undecided: Option<Undecided>,
    alternatives: Vec<Alternatives>,
    /// The content so far of each [`Frame::Held`] that is open.
    held: Vec<Vec<Event<'static>>>,
    /// What has been held since the outermost of the `alternatives` began.
    held_bytes: usize,
}

impl<Visit: FnMut(Event) -> Result<()>> ReadingFilter<Visit> {
    pub fn new(visit: Visit) -> Self {
        Self {
            visit,
            open: Vec::new(),
            undecided: None,
            alternatives: Vec::new(),
            held: Vec::new(),
            held_bytes: 0,
        }
    }

    pub fn handle(&mut self, event: Event) -> Result<()> {
        let is_blank = || matches!(&event, Event::Text(text) if text.chars().all(is_space));
        if let Some(undecided) = self.undecided.take() {
            if is_blank() {
                self.undecided = Some(Undecided {
                    has_space: true,
                    ..undecided
                });
                return Ok(());
            }
            self.decide(undecided, &event)?;
        }
        let is_ignored = match self.open.last() {
            Some(Frame::Dropped) => true,
            Some(Frame::Alternatives { .. }) => is_blank(),
            _ => false,
        };
        match event {
            Event::Start(_) if is_ignored => self.open.push(Frame::Dropped),
            Event::Start(element) => self.start(element)?,
            Event::End => self.end()?,
            _ if is_ignored => {}
            text => self.pass_on(text)?,
        }
        Ok(())
    }

    fn decide(
        &mut self,
        Undecided {
            name,
            start,
            has_space,
        }: Undecided,
        next: &Event,
    ) -> Result<()> {
        if let Event::Start(child) = next
            && child_of(name, child.local_name().as_ref()).is_some()
        {
            self.open.push(Frame::Alternatives { is_group: false });
            self.alternatives.push(Alternatives {
                name,
                has_editors_reading: false,
                first_reading: None,
            });
            return Ok(());
        }
        self.open.push(Frame::Ordinary);
        self.pass_on(Event::Start(start))?;
        if has_space {
            self.pass_on(Event::Text(" ".into()))
        } else {
            Ok(())
        }
    }

    fn start(&mut self, element: BytesStart) -> Result<()> {
        if let Some(frame) = self.frame_of_reading(element.local_name().as_ref()) {
            self.open.push(frame);
        } else if let Some(name) = ["choice", "app"]
            .into_iter()
            .find(|&name| name == element.local_name().as_ref())
        {
            self.undecided = Some(Undecided {
                name,
                start: element.into_owned(),
                has_space: false,
            });
        } else {
            self.open.push(Frame::Ordinary);
            self.pass_on(Event::Start(element))?;
        }
        Ok(())
    }

    /// None unless the element is one of the alternatives of its parent.
    fn frame_of_reading(&mut self, name: &str) -> Option<Frame> {
        let is_in_alternatives = matches!(self.open.last(), Some(Frame::Alternatives { .. }));
        let parent = self
            .alternatives
            .last_mut()
            .filter(|_| is_in_alternatives)?;
        Some(match child_of(parent.name, name)? {
            Child::Note => return None,
            Child::GroupOfReadings => Frame::Alternatives { is_group: true },
            _ if parent.has_editors_reading => Frame::Dropped,
            Child::EditorsReading => {
                parent.has_editors_reading = true;
                parent.first_reading = None;
                Frame::Kept
            }
            Child::OtherReading if parent.first_reading.is_none() => {
                self.held.push(Vec::new());
                Frame::Held
            }
            Child::OtherReading | Child::Witnesses => Frame::Dropped,
        })
    }

    fn end(&mut self) -> Result<()> {
        match self.open.pop() {
            Some(Frame::Ordinary) => self.pass_on(Event::End)?,
            Some(Frame::Held) => {
                if let Some(parent) = self.alternatives.last_mut() {
                    parent.first_reading = self.held.pop();
                }
            }
            Some(Frame::Alternatives { is_group: false }) => {
                let first_reading = self
                    .alternatives
                    .pop()
                    .and_then(|ended| ended.first_reading);
                first_reading
                    .into_iter()
                    .flatten()
                    .try_for_each(|event| self.pass_on(event))?;
                if self.alternatives.is_empty() {
                    self.held_bytes = 0;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, event: Event) -> Result<()> {
        let Some(held) = self.held.last_mut() else {
            return (self.visit)(event);
        };
        let (length, event) = match event {
            Event::Start(element) => (element.len(), Event::Start(element.into_owned())),
            Event::End => (0, Event::End),
            Event::Text(text) => (text.len(), Event::Text(text.into_owned().into())),
            Event::UnknownEntity(name) => (name.len(), Event::UnknownEntity(name)),
        };
        held.push(event);
        self.held_bytes += length + size_of::<Event>();
        ensure!(
            self.held_bytes <= MOST_HELD,
            "found a reading of over 32 MiB, expected a shorter one"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::xml::tests::text;

    fn paragraph(content: &str) -> String {
        text(&format!("<p>{content}</p>"))
    }

    #[test]
    fn the_editors_reading_is_kept_wherever_it_stands() {
        for alternatives in [
            "<choice><orig>x</orig><reg>b</reg></choice>",
            "<choice>\n <corr>b</corr>\n <sic>x</sic>\n</choice>",
            "<choice><abbr>x</abbr><expan><ex>b</ex></expan><expan>x</expan></choice>",
            "<app><rdg>x</rdg><wit>X</wit><rdgGrp> <lem>b</lem><rdg>x</rdg></rdgGrp></app>",
            "<app><lem><choice><sic>x</sic><corr>b</corr></choice></lem><rdg><p>x</p></rdg></app>",
            "<choice><sic>x</sic><corr>b</corr></choice><app><lem/><rdg>x</rdg></app>",
        ] {
            assert_eq!(
                paragraph(&format!("a{alternatives}c")),
                "abc",
                "{alternatives}"
            );
        }
    }

    #[test]
    fn without_one_the_first_is_kept() {
        for alternatives in [
            "<choice><unclear>b</unclear><unclear>x</unclear></choice>",
            "<app><rdg><hi>b</hi><del>x</del></rdg><rdg>x</rdg></app>",
            "<app><rdgGrp><rdg><app><rdg>b</rdg><rdg>x</rdg></app></rdg></rdgGrp><rdg>x</rdg></app>",
        ] {
            assert_eq!(
                paragraph(&format!("a{alternatives}c")),
                "abc",
                "{alternatives}"
            );
        }
    }

    #[test]
    fn what_is_no_alternative_stays() {
        assert_eq!(paragraph("a <sic>b</sic> <orig>c</orig>"), "a b c");
        assert_eq!(paragraph("<app><note>b</note><lem>a</lem></app>"), "a|b");
        assert_eq!(
            paragraph("a<choice> <b>b</b> <b>c</b></choice><choice/>"),
            "a b c"
        );
        assert_eq!(
            text("<app><title>a</title><p>b</p><choice>c</choice></app>"),
            "a|b|c"
        );
    }

    #[test]
    fn a_reading_that_must_wait_has_a_limit() {
        let long = format!("<app><rdg>{}</rdg></app>", "<lb/>".repeat(600_000));
        assert!(text(&long).starts_with("found a reading of over 32 MiB"));
    }
}
