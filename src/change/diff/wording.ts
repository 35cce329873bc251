/** The whole report of a change that leaves the map as it was. The comment workflow looks for it. */
export const NO_CHANGE = 'This change does not affect the map.';
