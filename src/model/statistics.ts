/** One-sided 90% confidence. */
const Z = 1.28;

/** The Wilson lower bound of a share: near the share itself after many trials, and well below it after few. */
export function wilsonLowerBound(hits: number, trials: number): number {
  if (hits <= 0 || trials <= 0) return 0;
  const share = Math.min(1, hits / trials);
  const spread = Z * Math.sqrt((share * (1 - share)) / trials + (Z * Z) / (4 * trials * trials));
  return (share + (Z * Z) / (2 * trials) - spread) / (1 + (Z * Z) / trials);
}

/** The share that has this lower bound after so many trials. */
export function shareWithBound(bound: number, trials: number): number {
  return trials > 0 ? Math.min(1, bound + Z * Math.sqrt((bound * (1 - bound)) / trials)) : 0;
}

export function rounded(value: number, decimals: number = 2): number {
  const scale = 10 ** decimals;
  return Math.round(value * scale) / scale;
}
