/** Why a pair's strength is not just its share of the commits. */
export const STRENGTH_BASIS =
  'Strength counts recent commits of few files most, so a pair with more commits can be the weaker.';
