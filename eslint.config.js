import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** An engine folder may import only from those before it. */
const layers = [
  'python',
  'tensor',
  'backends',
  'plan',
  'trace',
  'indexing',
  'ops',
  'formats',
  'dialects',
  'explain',
  'notebook',
  'oracle',
];

const outsideEngine = [
  { regex: '(^|/)app/', message: 'The engine does not import the app.' },
  { regex: '^(react|react-dom|monaco-editor|zustand)($|/)', message: 'The engine has no user interface.' },
];

function laterLayers(position) {
  const later = [...layers.slice(position + 1).map((layer) => `${layer}/`), 'index$'];
  return {
    regex: `^(\\.\\./)+(${later.join('|')})`,
    message: `engine/${layers[position]} imports only from the folders before it: ${layers.join(', ')}.`,
  };
}

export default defineConfig(
  { ignores: ['dist', 'test-results', 'playwright-report', '.venv'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  { files: ['app/**'], ...reactHooks.configs.flat.recommended },
  {
    files: ['engine/**'],
    rules: {
      'no-restricted-globals': ['error', 'document', 'window', 'localStorage', 'fetch'],
      'no-restricted-imports': ['error', { patterns: outsideEngine }],
    },
  },
  layers.slice(0, -1).map((layer, position) => ({
    files: [`engine/${layer}/**`],
    ignores: ['**/*.test.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: [...outsideEngine, laterLayers(position)] }] },
  })),
);
