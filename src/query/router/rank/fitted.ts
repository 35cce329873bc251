// Written by `npm run eval:confidence -- --write`. Each list is in the order of `SIGNS`.
export const COEFFICIENTS = {
  words: [-1.66, 5.85, 1.86, 1.15, 1.1, 0, 0.3, 0, 0],
  tokens: [-2.38, 7.08, 0.6, 0.43, 0.77, 0, 0, 2.35, 0.69],
  model: [-2.11, 6.48, 2.21, 0.08, 0.27, 0.27, 0, 2.74, 2.46],
};
