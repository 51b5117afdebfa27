//! Opens the files of a corpus, each as running text or as records.

use std::collections::VecDeque;
use std::iter;
use std::path::PathBuf;

use anyhow::Result;

use super::documents::field_changes::FieldChanges;
use super::fields::WantedFields;
use super::kind::{FileType, Kind};
use super::records::columns::ColumnOrder;
use super::records::{self, RecordReader};
use super::{Charset, Input, documents};
use crate::name::Name;

/// The most files that [`open_all`] looks ahead, however many threads there are.
const MAX_LOOK_AHEAD: usize = 8;

/// A file to open, and what is wanted of it.
pub struct Request {
    pub path: PathBuf,
    /// The fields that have the text. There are none unless the file is to be read as a table.
    pub text_fields: Vec<String>,
    pub column_order: ColumnOrder,
    pub wanted: WantedFields,
}

/// An open file.
pub enum Content {
    Running {
        input: Box<Input>,
        /// This is `None` if no wanted field can change.
        field_changes: Option<FieldChanges>,
        lines_are_paragraphs: bool,
    },
    Records {
        name: Name,
        reader: Box<dyn RecordReader>,
    },
}

impl Content {
    pub fn name(&self) -> &Name {
        match self {
            Self::Running { input, .. } => input.name(),
            Self::Records { name, .. } => name,
        }
    }

    /// Whether some of its text may lack a field that the rest has, as in XML.
    pub fn has_optional_fields(&self) -> bool {
        match self {
            Self::Running { field_changes, .. } => field_changes.is_some(),
            Self::Records { reader, .. } => reader.has_optional_fields(),
        }
    }
}

fn open(request: Request, charset: Charset) -> Result<Content> {
    let wanted = request.wanted.clone();
    let (input, field_changes) = documents::open_with_fields(&request.path, charset, wanted)?;
    let name = input.name().clone();
    let wanted = request.wanted;
    let reader = match (
        FileType::of(&request.path).kind,
        request.text_fields.as_slice(),
    ) {
        (Kind::Annotated(format), _) => {
            records::open_sentences(input, format, request.column_order, wanted)
        }
        (kind, []) => {
            let input = input.into();
            return Ok(Content::Running {
                input,
                field_changes,
                lines_are_paragraphs: kind.has_paragraph_lines(),
            });
        }
        (Kind::Table(format), fields) => records::open_table(input, Some(format), fields, wanted)?,
        (_, fields) => records::open_table(input, None, fields, wanted)?,
    };
    Ok(Content::Records { name, reader })
}

/// A file that [`open_all`] has looked ahead to.
enum Upcoming {
    Opened(Box<Result<Content>>),
    Unopened(Request),
}

/// Opens each file in order. Documents among the next few are opened early, so that their threads
/// extract text while the caller is busy with the files before them.
pub fn open_all(
    mut requests: impl Iterator<Item = Request>,
    charset: Charset,
) -> impl Iterator<Item = Result<Content>> {
    let look_ahead = rayon::current_num_threads().min(MAX_LOOK_AHEAD);
    let mut queue = VecDeque::new();
    iter::from_fn(move || {
        while queue.len() < look_ahead
            && let Some(request) = requests.next()
        {
            // Opening anything but a regular file, such as a FIFO, could block.
            let is_document = matches!(FileType::of(&request.path).kind, Kind::Document(_));
            if is_document && request.path.is_file() {
                queue.push_back(Upcoming::Opened(Box::new(open(request, charset))));
            } else {
                queue.push_back(Upcoming::Unopened(request));
            }
        }
        match queue.pop_front()? {
            Upcoming::Opened(content) => Some(*content),
            Upcoming::Unopened(request) => Some(open(request, charset)),
        }
    })
}
