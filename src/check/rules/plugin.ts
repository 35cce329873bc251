import type { Rule } from '../rule.ts';

export const plugin: Rule = {
  name: 'plugin',
  severity: 'warning',
  locked: true,
  finds: 'What one of your remark plugins reports about a page, or a page on which it fails.',
  reason: 'A page on which a plugin fails would be published without what the plugin was to add or remove.',
  bad: {
    'fingerpost.yaml': 'plugins: [./no-images.mjs]\n',
    'no-images.mjs':
      "export default () => (tree, file) => {\n  if (JSON.stringify(tree).includes('\"image\"')) file.message('Describe it in words.');\n};\n",
    'it/wifi.md': 'Scan ![the code](https://example.com/code.png).\n',
  },
  good: { 'it/wifi.md': 'Join the network called Office.\n' },
};
