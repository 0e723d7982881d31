//! Each instruction set that this processor has, against the portable one.

use std::array::from_fn;

use bytemuck::cast;
use proptest::{
    prelude::Rng,
    test_runner::{RngAlgorithm, TestRng},
};

use super::{Portable, SHORTS, Simd, WORDS, with_simd};
use crate::isa::Isa;

/// Every operation on inputs made from `a`, `b` and `number`.
fn results<S: Simd>(simd: S, a: [u32; WORDS], b: [u32; WORDS], number: u32) -> Vec<Vec<u8>> {
    let bytes: [u8; 64] = cast(a);
    let shorts: [u16; 64] = cast([a, b]);
    let small = simd.words_of_bytes(from_fn(|lane| bytes[lane]));
    let larger = simd.words_of_shorts(from_fn(|lane| shorts[lane]));
    let first = number % 256;
    let bits = simd.single_bits(small, first);
    let nearly_full = cast(from_fn::<u32, WORDS, _>(|lane| a[lane] | u32::MAX >> (b[lane] % 32)));
    let lanes = cast([b[0], b[1]]);
    let [a, b] = [a, b].map(cast);
    let vectors = [
        S::ZEROS,
        S::ONES,
        small,
        larger,
        bits,
        simd.or(a, b),
        simd.or_three(a, b, small),
        simd.lowest_clear_bits(nearly_full),
        simd.indexes(bits, first, b),
        simd.words_below(small, first),
        simd.min_shorts(a, b),
        simd.max_shorts(a, b),
        simd.max_bytes(a, b),
        simd.set_bytes(a, lanes, bytes[0]),
        simd.set_shorts(a, number, shorts[0]),
        simd.mirror_shorts(a),
        simd.mirror_shorts(S::ZEROS),
        simd.mirror_shorts(S::ONES),
    ];
    let mut results: Vec<Vec<u8>> =
        vectors.iter().map(|vector| bytemuck::bytes_of(vector).into()).collect();
    results.push(simd.bytes_of_words(small).into());
    results.push(bytemuck::bytes_of(&simd.shorts_of_words(larger)).into());
    let lane = number as usize % 64;
    results.push(simd.bytes_above(&bytes, bytes[lane]).to_le_bytes().into());
    results.push(simd.shorts_above(&shorts, shorts[lane]).to_le_bytes().into());
    results
}

#[test]
fn every_operation_means_what_the_portable_one_does() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::default());
    for _ in 0..2000 {
        let [a, b] = from_fn(|_| from_fn(|_| rng.next_u32()));
        let number = rng.next_u32();
        for isa in Isa::available() {
            let found = with_simd!(isa, simd => results(simd, a, b, number));
            assert_eq!(found, results(Portable, a, b, number), "{isa:?}");
        }
    }
}

fn numbered<T: From<u16>, const SIDE: usize>(is_transposed: bool) -> [[T; SIDE]; SIDE] {
    let number = |row, column| if is_transposed { 100 * column + row } else { 100 * row + column };
    from_fn(|row| from_fn(|column| u16::try_from(number(row, column)).unwrap().into()))
}

#[test]
fn every_instruction_set_transposes_a_square() {
    for isa in Isa::available() {
        with_simd!(isa, simd => {
            let mut words = numbered::<u32, WORDS>(false).map(cast);
            simd.transpose_words(&mut words);
            assert_eq!(words.map(cast::<_, [u32; WORDS]>), numbered::<u32, WORDS>(true), "{isa:?}");
            let mut shorts = numbered::<u16, SHORTS>(false).map(cast);
            simd.transpose_shorts(&mut shorts);
            assert_eq!(shorts.map(cast::<_, [u16; SHORTS]>), numbered::<u16, SHORTS>(true), "{isa:?}");
        });
    }
}
