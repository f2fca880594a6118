//! Numbers as text, six bits to a character. The index and the ids of controls are written this way.

const ALPHABET: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const NO_DIGIT: u8 = u8::MAX;
const VALUES: [u8; 256] = {
    let mut values = [NO_DIGIT; 256];
    let mut value = 0;
    while value < ALPHABET.len() {
        values[ALPHABET[value] as usize] = value as u8;
        value += 1;
    }
    values
};

/// Appends the last `width` digits of a number, the most significant first.
pub(super) fn push(text: &mut String, number: u64, width: usize) {
    text.extend((0..width).rev().map(|place| char::from(ALPHABET[(number >> (6 * place)) as usize % 64])));
}

pub(super) fn write(number: u64, width: usize) -> String {
    let mut text = String::new();
    push(&mut text, number, width);
    text
}

/// The number that up to ten digits stand for.
pub(super) fn read(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0u64, |number, &digit| match VALUES[usize::from(digit)] {
        NO_DIGIT => None,
        value => Some(number.checked_mul(64)? + u64::from(value)),
    })
}

/// The same with the least significant digit first. It checks them all at the end, which spares a branch for each.
pub(super) fn read_backwards(digits: &[u8]) -> Option<u64> {
    let values = digits.iter().rev().map(|&digit| VALUES[usize::from(digit)]);
    let (number, seen) = values.fold((0, 0), |(number, seen), value| (number << 6 | u64::from(value), seen | value));
    (seen != NO_DIGIT).then_some(number)
}
