//! Ridge regression on features that are present or absent.

/// Observations that share their features.
pub struct Group {
    pub features: Vec<u32>,
    pub weight: f64,
    /// The sum of their weighted outcomes.
    pub total: f64,
}

/// The coefficients that fit best, each drawn to 0 as if by `doubts` observations of that.
/// By conjugate gradients, with each feature scaled by how often it was seen.
pub fn fit(groups: &[Group], doubts: &[f64]) -> Vec<f64> {
    const STEPS: usize = 150;
    let spread = |mut sums: Vec<f64>, amount: &dyn Fn(&Group) -> f64| {
        for group in groups {
            let amount = amount(group);
            group
                .features
                .iter()
                .for_each(|&feature| sums[feature as usize] += amount);
        }
        sums
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let combine = |a: &[f64], b: &[f64], both: &dyn Fn(f64, f64) -> f64| {
        a.iter()
            .zip(b)
            .map(|(&a, &b)| both(a, b))
            .collect::<Vec<_>>()
    };

    let seen = spread(doubts.to_vec(), &|group| group.weight);
    let mut residual = spread(vec![0.0; doubts.len()], &|group| group.total);
    let (mut solution, mut direction, mut last_size) =
        (vec![0.0; doubts.len()], vec![0.0; doubts.len()], 1.0);
    for _ in 0..STEPS {
        let scaled = combine(&residual, &seen, &|residual, seen| residual / seen);
        let size = dot(&residual, &scaled);
        if size < 1e-3 {
            break;
        }
        direction = combine(&scaled, &direction, &|scaled, last| {
            scaled + size / last_size * last
        });
        let effect = spread(combine(&direction, doubts, &|a, b| a * b), &|group| {
            group.weight
                * group
                    .features
                    .iter()
                    .map(|&feature| direction[feature as usize])
                    .sum::<f64>()
        });
        let step = size / dot(&direction, &effect);
        solution = combine(&solution, &direction, &|solution, direction| {
            solution + step * direction
        });
        residual = combine(&residual, &effect, &|residual, effect| {
            residual - step * effect
        });
        last_size = size;
    }
    solution
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_solves_the_normal_equations() {
        // (2 + 1 + 1) a + b = 8 + 9, and a + (1 + 3) b = 9.
        let groups = [
            Group {
                features: vec![0],
                weight: 2.0,
                total: 8.0,
            },
            Group {
                features: vec![0, 1],
                weight: 1.0,
                total: 9.0,
            },
        ];
        let [a, b] = fit(&groups, &[1.0, 3.0])[..] else {
            panic!()
        };
        assert!(
            (a - 59.0 / 15.0).abs() < 1e-6 && (b - 19.0 / 15.0).abs() < 1e-6,
            "{a} {b}"
        );
    }
}
