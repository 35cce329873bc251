// Written by `npm run eval:confidence -- --write`. Each list is in the order of `SIGNS`.
export const COEFFICIENTS = {
  words: [-1.65, 5.7, 1.99, 1.17, 1.09, 0, 0.3, 0, 0],
  tokens: [-2.03, 6.49, 0.98, 0.4, 0.79, 0, 0, 1.63, 2.36],
  model: [-3.6, 10, 0, 0, 0.4, 0, 0, 4.5, 0],
};
