//! Undoes gzip and UTF-16 as the bytes arrive.

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use flate2::bufread::MultiGzDecoder;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;
type Unzipped<R> = Layer<Peeked<R>, MultiGzDecoder<Peeked<R>>>;
pub(crate) type Source<R> = Layer<Peeked<Unzipped<R>>, DecodeReaderBytes<Peeked<Unzipped<R>>, Vec<u8>>>;

pub(crate) enum Layer<R, D> {
    Plain(R),
    Decoded(Box<BufReader<D>>),
}

pub(crate) fn open<R: BufRead>(input: R) -> io::Result<Source<R>> {
    let unzipped = match peek(input)? {
        ([0x1f, 0x8b], input) => Layer::decoded(MultiGzDecoder::new(input)),
        (_, input) => Layer::Plain(input),
    };
    let (encoding, input) = match peek(unzipped)? {
        ([0xff, 0xfe] | [1..=0x7f, 0], input) => (UTF_16LE, input),
        ([0xfe, 0xff] | [0, 1..=0x7f], input) => (UTF_16BE, input),
        (_, input) => return Ok(Layer::Plain(input)),
    };
    Ok(Layer::decoded(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(input)))
}

/// The first two bytes, with blanks for any that are missing, and the whole input.
fn peek<R: BufRead>(mut input: R) -> io::Result<([u8; 2], Peeked<R>)> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    Ok(([0, 1].map(|index| start.get(index).copied().unwrap_or(b' ')), Cursor::new(start).chain(input)))
}

impl<R, D: Read> Layer<R, D> {
    fn decoded(decoder: D) -> Self {
        Self::Decoded(Box::new(BufReader::with_capacity(1 << 16, decoder)))
    }
}

impl<R: Read, D: Read> Read for Layer<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(input) => input.read(buffer),
            Self::Decoded(input) => input.read(buffer).map_err(explain),
        }
    }
}

impl<R: BufRead, D: Read> BufRead for Layer<R, D> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        match self {
            Self::Plain(input) => input.fill_buf(),
            Self::Decoded(input) => input.fill_buf().map_err(explain),
        }
    }

    fn consume(&mut self, length: usize) {
        match self {
            Self::Plain(input) => input.consume(length),
            Self::Decoded(input) => input.consume(length),
        }
    }
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => {
            io::Error::other(format!("the gzip data is damaged or cut short ({error})"))
        }
        _ => error,
    }
}
