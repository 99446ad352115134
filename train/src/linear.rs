//! Fits of linear models with a handful of terms.

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The coefficients that best fit (terms, value, weight), by Gauss-Jordan on the normal equations.
pub fn least_squares<const TERMS: usize>(
    observations: impl Iterator<Item = ([f64; TERMS], f64, f64)>,
) -> [f64; TERMS] {
    // A small ridge (L2) penalty keeps the matrix positive definite, so no row swaps are needed.
    let mut matrix: [Vec<f64>; TERMS] = std::array::from_fn(|row| {
        (0..=TERMS).map(|column| 0.1 * f64::from(row == column)).collect()
    });
    for (terms, value, weight) in observations {
        for (row, term) in matrix.iter_mut().zip(terms) {
            row.iter_mut()
                .zip(terms.iter().chain([&value]))
                .for_each(|(sum, other)| *sum += weight * term * other);
        }
    }
    for pivot in 0..TERMS {
        let unit: Vec<_> = matrix[pivot].iter().map(|entry| entry / matrix[pivot][pivot]).collect();
        for row in &mut matrix {
            let factor = row[pivot];
            row.iter_mut().zip(&unit).for_each(|(entry, unit)| *entry -= factor * unit);
        }
        matrix[pivot] = unit;
    }
    matrix.map(|row| row[TERMS])
}
