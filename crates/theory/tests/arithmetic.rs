//! The small operations, at their edges too.

use moore_theory::{columns, mex, nim_sum, residues};

#[test]
fn columns_are_summed_without_carries() {
    assert!(columns([1, 2, 3], 2));
    assert!(!columns([1, 2, 3], 3));
    assert!(!columns([1, 1, 2], 2));
    assert!(columns([u128::MAX; 3], 3));
    assert!(!columns([1 << 127], u128::MAX));
    assert!(columns([5, 9], 1));
}

#[test]
fn only_empty_columns_are_multiples_of_zero() {
    assert!(columns([], 0));
    assert!(columns([0, 0], 0));
    assert!(!columns([4, 4], 0));
}

#[test]
fn residues_keep_the_order_of_the_heaps() {
    assert_eq!(residues(&[1, 3, 4, 6], 3), [1, 3, 0, 2]);
    assert_eq!(residues(&[7, u64::MAX], u64::MAX), [7, u64::MAX]);
    assert_eq!(residues(&[7, u64::MAX], u64::MAX - 1), [7, 0]);
    assert_eq!(residues(&[7], 0), [0]);
}

#[test]
fn nimbers() {
    assert_eq!(mex([]), 0);
    assert_eq!(mex([1, 2]), 0);
    assert_eq!(mex([4, 1, 0, 1, u64::MAX, 2]), 3);
    assert_eq!(nim_sum([]), 0);
    assert_eq!(nim_sum([3, 5, u64::MAX]), !6);
}
