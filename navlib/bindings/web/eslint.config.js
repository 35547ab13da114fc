import js from '@eslint/js';
import ts from 'typescript-eslint';

export default [
    { ignores: ['**/*.g.ts'] },
    js.configs.recommended,
    ...ts.configs.strictTypeChecked,
    {
        languageOptions: { parserOptions: { project: 'tests/navlib_web/tsconfig.json', tsconfigRootDir: process.cwd() } },
        rules: {
            'max-len': ['error', 120],
            'no-undef': 'off', // The compiler checks that.
            '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
        },
    },
];
