//! Ridge regression on features that are either present or absent.
//!
//! It finds the coefficients `b` that solve the normal equations `(XᵀWX + P) b = XᵀWy`. Each row of
//! `X` has a 1 for each feature of an observation, `W` holds the weights, `y` the outcomes, and `P`
//! is a diagonal of penalties. `X` is large and sparse, so the equations are solved by the
//! conjugate gradient method, preconditioned by the diagonal, which only multiplies by the matrix.

use itertools::izip;

/// The method stops after this many steps, or once the squared norm of its residual is below the
/// tolerance.
const MAX_STEPS: usize = 150;
const TOLERANCE: f64 = 1e-3;

/// All the observations that have the same features.
pub struct Observations {
    /// The numbers of the features that are present.
    pub features: Vec<u32>,
    /// The sum of the weights.
    pub weight: f64,
    /// The sum of each outcome times its weight.
    pub weighted_sum: f64,
}

/// Returns the coefficient of each feature. `penalties` has an entry for each feature, which pulls
/// its coefficient towards 0 as much as that many observations of 0 would.
pub fn fit(data: &[Observations], penalties: &[f64]) -> Vec<f64> {
    let zeros = vec![0.0; penalties.len()];
    let diagonal = add_to_features(penalties.to_vec(), data, |group| group.weight);
    let mut residual = add_to_features(zeros.clone(), data, |group| group.weighted_sum);
    let mut coefficients = zeros.clone();
    let mut direction = zeros;
    let mut previous_norm = 1.0;

    for _ in 0..MAX_STEPS {
        let preconditioned: Vec<_> = izip!(&residual, &diagonal).map(|(r, d)| r / d).collect();
        let norm = dot(&residual, &preconditioned);
        if norm < TOLERANCE {
            break;
        }
        direction = add_scaled(&preconditioned, norm / previous_norm, &direction);
        let product = multiply(data, penalties, &direction);
        let step = norm / dot(&direction, &product);
        coefficients = add_scaled(&coefficients, step, &direction);
        residual = add_scaled(&residual, -step, &product);
        previous_norm = norm;
    }
    coefficients
}

/// Multiplies `vector` by the matrix of the normal equations, `XᵀWX + P`.
fn multiply(data: &[Observations], penalties: &[f64], vector: &[f64]) -> Vec<f64> {
    let penalised = izip!(vector, penalties).map(|(v, p)| v * p).collect();
    add_to_features(penalised, data, |group| {
        let present = group
            .features
            .iter()
            .map(|&feature| vector[feature as usize]);
        group.weight * present.sum::<f64>()
    })
}

/// Adds each group's `amount` to the sum of each of its features. This multiplies by `Xᵀ`.
fn add_to_features(
    mut sums: Vec<f64>,
    data: &[Observations],
    amount: impl Fn(&Observations) -> f64,
) -> Vec<f64> {
    for group in data {
        let amount = amount(group);
        for &feature in &group.features {
            sums[feature as usize] += amount;
        }
    }
    sums
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    izip!(a, b).map(|(a, b)| a * b).sum()
}

/// Returns `a + factor * b`.
fn add_scaled(a: &[f64], factor: f64, b: &[f64]) -> Vec<f64> {
    izip!(a, b).map(|(a, b)| a + factor * b).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_solves_the_normal_equations() {
        // The equations are (2 + 1 + 1) a + b = 8 + 9, and a + (1 + 3) b = 9.
        let data = [
            Observations {
                features: vec![0],
                weight: 2.0,
                weighted_sum: 8.0,
            },
            Observations {
                features: vec![0, 1],
                weight: 1.0,
                weighted_sum: 9.0,
            },
        ];
        let found = fit(&data, &[1.0, 3.0]);
        assert!((found[0] - 59.0 / 15.0).abs() < 1e-6, "{found:?}");
        assert!((found[1] - 19.0 / 15.0).abs() < 1e-6, "{found:?}");
    }
}
