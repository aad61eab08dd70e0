import { languages } from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/python/python';

/** Monaco's own list has the builtins too, which would set `x.sum` apart from `x.reshape`. */
const KEYWORDS =
  `and as assert async await break class continue def del elif else except finally for from global
  if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

// Registered at once, so that brackets close and blocks indent from the first key.
languages.register({ id: 'python' });
languages.setLanguageConfiguration('python', {
  ...conf,
  // A lone bracket in a string or a comment has no partner to be typed over.
  autoClosingPairs: conf.autoClosingPairs!.map((pair) => ({ ...pair, notIn: ['string', 'comment'] })),
});
languages.setMonarchTokensProvider('python', { ...language, keywords: KEYWORDS });
