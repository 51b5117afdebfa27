//! Keeps just one of the readings that a TEI edition gives for a passage.
//!
//! TEI (the Text Encoding Initiative) is the XML of scholarly editions. A `choice` has what the
//! source says beside what the editor makes of it, and an `app` (an entry of the critical
//! apparatus) has what each manuscript says. Either is called a variant here, and its children are
//! its readings: `<choice><sic>teh</sic><corr>the</corr></choice>`.
//!
//! The editor's reading is kept, or else the first. The editor's may come last, so the first is
//! buffered until the variant ends. The content that is kept is passed on as if it stood in the
//! place of the whole variant, so it may be part of a word.

use anyhow::{Result, ensure};
use quick_xml::events::BytesStart;

use super::events::Event;
use crate::input::is_space;

/// The most bytes of memory that buffered readings may take.
const MAX_BUFFERED_SIZE: usize = 32 << 20;

/// The two elements that hold readings.
#[derive(Clone, Copy)]
enum VariantKind {
    Choice,
    Apparatus,
}

/// What a child of a variant is.
#[derive(Clone, Copy, PartialEq)]
enum Child {
    EditorsReading,
    OtherReading,
    GroupOfReadings,
    /// The abbreviations for the manuscripts that have a reading, which are not part of the text.
    Witnesses,
    Note,
}

impl VariantKind {
    fn from_name(name: &str) -> Option<Self> {
        match name {
            "choice" => Some(Self::Choice),
            "app" => Some(Self::Apparatus),
            _ => None,
        }
    }

    /// What a child called `name` is, or `None` if it is not one that TEI's variants have.
    fn child(self, name: &str) -> Option<Child> {
        match self {
            Self::Choice => match name {
                // A correction, a regularised spelling or an expanded abbreviation.
                "corr" | "reg" | "expan" | "ex" => Some(Child::EditorsReading),
                "sic" | "orig" | "abbr" | "am" => Some(Child::OtherReading),
                "unclear" | "seg" | "supplied" => Some(Child::OtherReading),
                _ => None,
            },
            Self::Apparatus => match name {
                // The lemma, which is the reading of the edition's own text.
                "lem" => Some(Child::EditorsReading),
                "rdg" => Some(Child::OtherReading),
                "rdgGrp" => Some(Child::GroupOfReadings),
                "wit" | "witDetail" => Some(Child::Witnesses),
                "note" => Some(Child::Note),
                _ => None,
            },
        }
    }
}

/// What becomes of an open element. Only an ordinary one has its own tags passed on.
enum Frame {
    Ordinary,
    Variant,
    /// An `rdgGrp`, whose children count as those of its variant.
    GroupOfReadings,
    /// The editor's reading, whose content is passed on.
    KeptReading,
    /// The first other reading, whose content is buffered.
    BufferedReading,
    /// An element that is left out with all that it holds.
    Dropped,
}

/// What is known of an open variant.
struct Variant {
    kind: VariantKind,
    has_editors_reading: bool,
    /// The content of the first reading, once that has ended and until the editor's is found.
    first_reading: Option<Vec<Event<'static>>>,
}

/// The start of a `choice` or an `app` that has had no content yet. Other vocabularies use those
/// names too, and only its first child shows whether it is a variant.
struct Undecided {
    kind: VariantKind,
    start_tag: BytesStart<'static>,
    /// Whether white space has followed the tag.
    has_space: bool,
}

/// A filter on a stream of events, which replaces each variant by the content of one reading.
pub struct ReadingFilter<Visit> {
    /// Receives the events that are kept.
    visit: Visit,
    /// A frame for each open element, the outermost first.
    stack: Vec<Frame>,
    undecided: Option<Undecided>,
    /// An entry for each [`Frame::Variant`] on the stack.
    variants: Vec<Variant>,
    /// The content so far of each [`Frame::BufferedReading`] on the stack.
    buffers: Vec<Vec<Event<'static>>>,
    /// The bytes that have been buffered since the outermost open variant began.
    buffered_size: usize,
}

impl<Visit: FnMut(Event) -> Result<()>> ReadingFilter<Visit> {
    pub fn new(visit: Visit) -> Self {
        Self {
            visit,
            stack: Vec::new(),
            undecided: None,
            variants: Vec::new(),
            buffers: Vec::new(),
            buffered_size: 0,
        }
    }

    /// Takes the next event of the document.
    pub fn handle(&mut self, event: Event) -> Result<()> {
        if let Some(undecided) = &mut self.undecided
            && is_white_space(&event)
        {
            undecided.has_space = true;
            return Ok(());
        }
        if let Some(undecided) = self.undecided.take() {
            self.decide(undecided, &event)?;
        }
        let is_dropped = match self.stack.last() {
            Some(Frame::Dropped) => true,
            // White space between readings is only indentation, and would split a word.
            Some(Frame::Variant | Frame::GroupOfReadings) => is_white_space(&event),
            _ => false,
        };
        match event {
            Event::Start(_) if is_dropped => self.stack.push(Frame::Dropped),
            Event::Start(element) => self.start_element(element)?,
            Event::End => self.end_element()?,
            Event::Text(_) | Event::UnknownEntity(_) if is_dropped => {}
            Event::Text(_) | Event::UnknownEntity(_) => self.pass_on(event)?,
        }
        Ok(())
    }

    /// Opens the undecided element as a variant or as an ordinary one, by the event that follows.
    fn decide(&mut self, undecided: Undecided, next: &Event) -> Result<()> {
        let kind = undecided.kind;
        if let Event::Start(child) = next
            && kind.child(child.local_name().as_ref()).is_some()
        {
            self.stack.push(Frame::Variant);
            self.variants.push(Variant {
                kind,
                has_editors_reading: false,
                first_reading: None,
            });
            return Ok(());
        }
        self.stack.push(Frame::Ordinary);
        self.pass_on(Event::Start(undecided.start_tag))?;
        if undecided.has_space {
            self.pass_on(Event::Text(" ".into()))?;
        }
        Ok(())
    }

    fn start_element(&mut self, element: BytesStart) -> Result<()> {
        let name = element.local_name();
        if let Some(frame) = self.start_child_of_variant(name.as_ref()) {
            self.stack.push(frame);
        } else if let Some(kind) = VariantKind::from_name(name.as_ref()) {
            self.undecided = Some(Undecided {
                kind,
                start_tag: element.into_owned(),
                has_space: false,
            });
        } else {
            self.stack.push(Frame::Ordinary);
            self.pass_on(Event::Start(element))?;
        }
        Ok(())
    }

    /// Decides what becomes of the element `name`, if it is a child of a variant that needs special
    /// treatment. Returns `None` for any other element.
    fn start_child_of_variant(&mut self, name: &str) -> Option<Frame> {
        let parent = self.stack.last()?;
        if !matches!(parent, Frame::Variant | Frame::GroupOfReadings) {
            return None;
        }
        let variant = self.variants.last_mut()?;
        let frame = match variant.kind.child(name)? {
            Child::Note => return None,
            Child::GroupOfReadings => Frame::GroupOfReadings,
            _ if variant.has_editors_reading => Frame::Dropped,
            Child::EditorsReading => {
                variant.has_editors_reading = true;
                variant.first_reading = None;
                Frame::KeptReading
            }
            Child::OtherReading if variant.first_reading.is_none() => {
                self.buffers.push(Vec::new());
                Frame::BufferedReading
            }
            Child::OtherReading | Child::Witnesses => Frame::Dropped,
        };
        Some(frame)
    }

    fn end_element(&mut self) -> Result<()> {
        match self.stack.pop() {
            Some(Frame::Ordinary) => self.pass_on(Event::End)?,
            Some(Frame::BufferedReading) => {
                if let Some(variant) = self.variants.last_mut() {
                    variant.first_reading = self.buffers.pop();
                }
            }
            Some(Frame::Variant) => self.end_variant()?,
            Some(Frame::GroupOfReadings | Frame::KeptReading | Frame::Dropped) | None => {}
        }
        Ok(())
    }

    /// Passes on the first reading of the innermost variant, if the editor's never came.
    fn end_variant(&mut self) -> Result<()> {
        if let Some(variant) = self.variants.pop()
            && let Some(events) = variant.first_reading
        {
            for event in events {
                self.pass_on(event)?;
            }
        }
        if self.variants.is_empty() {
            self.buffered_size = 0;
        }
        Ok(())
    }

    /// Adds the event to the innermost buffered reading, or else gives it to the visitor.
    fn pass_on(&mut self, event: Event) -> Result<()> {
        let Some(buffer) = self.buffers.last_mut() else {
            return (self.visit)(event);
        };
        self.buffered_size += memory_of(&event);
        buffer.push(into_owned(event));
        ensure!(
            self.buffered_size <= MAX_BUFFERED_SIZE,
            "found a reading of over 32 MiB, expected a shorter one"
        );
        Ok(())
    }
}

fn is_white_space(event: &Event) -> bool {
    matches!(event, Event::Text(text) if text.chars().all(is_space))
}

/// The bytes that an event takes in a buffer.
fn memory_of(event: &Event) -> usize {
    let content = match event {
        Event::Start(element) => element.len(),
        Event::End => 0,
        Event::Text(text) => text.len(),
        Event::UnknownEntity(name) => name.len(),
    };
    size_of::<Event>() + content
}

/// Copies an event out of the parser's buffer.
fn into_owned(event: Event) -> Event<'static> {
    match event {
        Event::Start(element) => Event::Start(element.into_owned()),
        Event::End => Event::End,
        Event::Text(text) => Event::Text(text.into_owned().into()),
        Event::UnknownEntity(name) => Event::UnknownEntity(name),
    }
}
