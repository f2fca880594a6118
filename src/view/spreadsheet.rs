//! Tables as CSV files that a spreadsheet opens as they are meant.

use super::{Attachment, Content};

/// A user's text as a cell. A spreadsheet would run it if it began like a formula, and would turn `007` or `3/4` into
/// a number or a date, so then it gets the apostrophe that marks a cell as text.
pub(super) fn text_cell(text: &str) -> String {
    let is_safe = text.starts_with(char::is_alphabetic) && !["true", "false"].contains(&&*text.to_lowercase());
    if is_safe || text.is_empty() { text.to_owned() } else { format!("'{text}") }
}

/// The first row holds the headings, and all rows have the same length.
pub(super) fn csv(name: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Attachment {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows have one length, and memory takes any write");
    }
    let mut bytes = writer.into_inner().expect("memory takes any write");
    // Without a byte order mark, Excel reads the file in the system's old code page.
    if !bytes.is_ascii() {
        bytes = ["\u{feff}".as_bytes(), &bytes].concat();
    }
    Attachment { name: name.to_owned(), alt: None, content: Content::Bytes(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let names = ["Аня", "=1+1", "+7", "-x", "@a", "\t=1", "007", "TRUE", "a,\"b\"\nc"];
        let file = csv("names.csv", [names.map(text_cell).to_vec()]);
        let text = String::from_utf8(file.content.bytes()).unwrap();
        assert_eq!(text, "\u{feff}Аня,'=1+1,'+7,'-x,'@a,'\t=1,'007,'TRUE,\"a,\"\"b\"\"\nc\"\r\n");
    }
}
