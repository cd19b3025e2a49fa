//! The few statistics that are derived from raw values.

/// Past this, the t distribution no longer changes in the digits that matter.
const DEGREES: f64 = 2000.0;

pub fn median(numbers: &mut [f64]) -> Option<f64> {
    let (length, middle) = (numbers.len(), numbers.len() / 2);
    let (below, &mut upper, _) = (length > 0).then(|| numbers.select_nth_unstable_by(middle, f64::total_cmp))?;
    let lower = below.iter().copied().reduce(f64::max).filter(|_| length % 2 == 0);
    Some(lower.map_or(upper, |lower| lower.midpoint(upper)))
}

/// Least squares, per point.
pub fn slope(numbers: &[f64]) -> Option<f64> {
    let (across, _, both) = spreads(numbers.iter().enumerate().map(|(at, &value)| (at as f64, value)));
    Some(both / across).filter(|slope| slope.is_finite())
}

pub fn pearson(pairs: &[(f64, f64)]) -> Option<f64> {
    let (of_a, of_b, both) = spreads(pairs.iter().copied());
    Some(both / (of_a.sqrt() * of_b.sqrt())).filter(|r| r.is_finite() && pairs.len() >= 3).map(|r| r.clamp(-1.0, 1.0))
}

/// The sums of squares and of products about the means, by Welford's updates, which are exact for a constant series.
fn spreads(pairs: impl Iterator<Item = (f64, f64)>) -> (f64, f64, f64) {
    let (mut count, mut mean_a, mut mean_b, mut sums) = (0.0, 0.0, 0.0, (0.0, 0.0, 0.0));
    for (a, b) in pairs {
        count += 1.0;
        let (off_a, off_b) = (a - mean_a, b - mean_b);
        mean_a += off_a / count;
        mean_b += off_b / count;
        sums = (sums.0 + off_a * (a - mean_a), sums.1 + off_b * (b - mean_b), sums.2 + off_a * (b - mean_b));
    }
    sums
}

/// The two-sided t test of r, by the finite series for whole degrees of freedom.
pub fn p_value(r: f64, n: f64) -> Option<f64> {
    let freedom = Some(n.round() - 2.0).filter(|freedom| *freedom >= 1.0)?;
    let degrees = freedom.min(DEGREES);
    let t = r.abs() * (freedom / (1.0 - r * r)).sqrt();
    let angle = (t / degrees.sqrt()).atan();
    let (sine, cosine) = angle.sin_cos();
    let is_odd = degrees % 2.0 == 1.0;
    let (mut term, mut sum) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for power in (u32::from(is_odd)..degrees as u32 - 1).step_by(2).map(f64::from) {
        sum += term;
        term *= cosine * cosine * (power + 1.0) / (power + 2.0);
    }
    let inside = if is_odd { std::f64::consts::FRAC_2_PI * (angle + sine * sum) } else { sine * sum };
    Some((1.0 - inside).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_critical_values_of_r_give_five_percent() {
        for (r, n) in
            [(0.996_92, 3.0), (0.95, 4.0), (0.878_34, 5.0), (0.631_9, 10.0), (0.396_07, 25.0), (0.019_6, 10_000.0)]
        {
            assert!((p_value(r, n).unwrap() - 0.05).abs() < 3e-4, "{r} {n}");
        }
        assert_eq!(p_value(0.5, 2.0), None);
        assert!(p_value(-1.0, 30.0).unwrap() < 1e-12);
    }

    #[test]
    fn a_constant_series_has_no_correlation() {
        assert_eq!(pearson(&[(0.1, 1.0), (0.1, 2.0), (0.1, 4.0)]), None);
    }
}
