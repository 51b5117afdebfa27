//! Decompresses a gzip file, which may consist of several members one after another.
//!
//! Unlike flate2's `MultiGzDecoder`, this accepts zeros after a member, as `gunzip` does.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::GzDecoder;

const BUFFER_SIZE: usize = 32 << 10;

/// Reads the content of every member in turn. Damage gives an error with a complete message for
/// the user, of the kind [`ErrorKind::Other`].
pub struct GzipReader<R> {
    /// The member that is being read, or `None` once the last has ended.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> GzipReader<R> {
    pub fn new(compressed: R) -> Self {
        let buffered = BufReader::with_capacity(BUFFER_SIZE, compressed);
        Self {
            member: Some(GzDecoder::new(buffered)),
        }
    }
}

impl<R: Read> Read for GzipReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer).map_err(explain_damage)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_another_member = skip_zeros(member.get_mut())?;
            if let Some(ended) = self.member.take()
                && has_another_member
            {
                self.member = Some(GzDecoder::new(ended.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Skips the zeros that tapes and some archivers pad a member with. Returns whether anything
/// follows them.
fn skip_zeros(compressed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = compressed.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        compressed.consume(zeros);
    }
}

/// Rewords an error that is due to the file's content, and leaves any other as it is.
fn explain_damage(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::InvalidInput | ErrorKind::InvalidData => {
            let message = format!("found a cut or damaged file ({error}), expected gzip");
            io::Error::other(message)
        }
        _ => error,
    }
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::GzEncoder;
    use proptest::strategy::Just;

    use super::*;
    use crate::input::generators::damaged;
    use crate::testing::for_all;

    fn gzip(text: &str) -> Vec<u8> {
        let mut member = Vec::new();
        let mut encoder = GzEncoder::new(text.as_bytes(), Compression::default());
        encoder.read_to_end(&mut member).unwrap();
        member
    }

    #[test]
    fn a_damaged_file_gives_whole_members_or_an_explained_error() {
        let first = "the harbour and the harbour wall ".repeat(9);
        let both = first.clone() + "the sea";
        let file = [gzip(&first), vec![0; 4], gzip("the sea")].concat();
        for_all(1000, damaged(Just(file)), |bytes| {
            let mut text = Vec::new();
            match GzipReader::new(bytes.as_slice()).read_to_end(&mut text) {
                // A cut between the members leaves a valid file.
                Ok(_) => assert!(text == both.as_bytes() || text == first.as_bytes()),
                Err(error) => assert!(error.to_string().contains("cut or damaged"), "{error}"),
            }
        });
    }
}
