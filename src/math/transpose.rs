//! From a row of a table for each lane to a vector for each column.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

/// Repeats the last row until the length is a power of two, as lanes need of a table.
pub fn padded<T: Copy>(mut table: Vec<T>) -> Vec<T> {
    table.resize(table.len().next_power_of_two(), table[table.len() - 1]);
    table
}

/// A [`padded`] table, in which an index past the end gives some row. That spares a branch for each lane.
#[derive(Clone, Copy)]
pub struct Masked<'a, T> {
    rows: &'a [T],
    mask: usize,
}

impl<'a, T> Masked<'a, T> {
    #[inline(always)]
    pub fn new(table: &'a [T]) -> Self {
        debug_assert!(table.len().is_power_of_two());
        // Only with a mask of unknown origin does the compiler see that no index needs a check.
        let mask = std::hint::black_box(table.len() - 1);
        Self { rows: &table[..=mask], mask }
    }

    /// The row at `index`, or any row if that is past the end.
    #[inline(always)]
    pub fn row(&self, index: u32) -> &'a T {
        &self.rows[index as usize & self.mask]
    }
}

/// The eight columns of the rows at eight indices.
#[inline(always)]
pub fn eight_rows<S: Simd>(simd: S, table: Masked<[f32; 8]>, indices: &[u32]) -> [f32x8<S>; 8] {
    let mut halves = [[f32x8::splat(simd, 0.0); 4]; 2];
    for lane in 0..4 {
        let near = table.row(indices[lane]);
        let far = table.row(indices[lane + 4]);
        for (half, from) in [(0, 0), (1, 4)] {
            halves[half][lane] = f32x4::from_slice(simd, &near[from..from + 4])
                .combine(f32x4::from_slice(simd, &far[from..from + 4]));
        }
    }
    let [a, b, c, d] = transposed(halves[0]);
    let [e, f, g, h] = transposed(halves[1]);
    [a, b, c, d, e, f, g, h]
}

/// Transposes the low 4 × 4 block of four vectors, and the high one.
#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let simd = a.simd;
        let [a, b, c, d] = transposed_avx2(avx2, [a.into(), b.into(), c.into(), d.into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    let (c_low, c_high) = c.split();
    let (d_low, d_high) = d.split();
    let low = transposed_block([a_low, b_low, c_low, d_low]);
    let high = transposed_block([a_high, b_high, c_high, d_high]);
    [
        low[0].combine(high[0]),
        low[1].combine(high[1]),
        low[2].combine(high[2]),
        low[3].combine(high[3]),
    ]
}

/// Transposes a 4 × 4 block.
#[inline(always)]
fn transposed_block<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    let (first, second) = ac_low.interleave(bd_low);
    let (third, fourth) = ac_high.interleave(bd_high);
    [first, second, third, fourth]
}

// The portable shuffles cross between the halves, which takes twice the instructions.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn transposed_avx2(avx2: Avx2, rows: [__m256; 4]) -> [__m256; 4] {
        let [a, b, c, d] = rows;
        let ab_low = _mm256_unpacklo_ps(a, b);
        let ab_high = _mm256_unpackhi_ps(a, b);
        let cd_low = _mm256_unpacklo_ps(c, d);
        let cd_high = _mm256_unpackhi_ps(c, d);
        [
            _mm256_shuffle_ps::<0x44>(ab_low, cd_low),
            _mm256_shuffle_ps::<0xee>(ab_low, cd_low),
            _mm256_shuffle_ps::<0x44>(ab_high, cd_high),
            _mm256_shuffle_ps::<0xee>(ab_high, cd_high),
        ]
    }
);
