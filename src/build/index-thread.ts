export { indexTexts as default } from '../compile/search/texts.ts';
