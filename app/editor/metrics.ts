/** In pixels. Both editors are laid out from these, so the code stays put when one replaces the other. */
export const METRICS = { fontSize: 14, lineHeight: 26, top: 12, side: 18 };

export const PLACEHOLDER = 'Try x[0, :, [0, 2]]';
