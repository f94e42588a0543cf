import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-shadow': 'error', 'no-var': 'error' } },
  { files: ['tools/viewer/*.js'], languageOptions: { globals: { ...globals.browser, Dygraph: 'readonly' } } },
  { files: ['tests/browser/*.js', 'tools/benchmark/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
