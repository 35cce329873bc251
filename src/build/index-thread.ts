import { indexTexts } from '../compile/search/texts.ts';
import { answerWith } from '../load/thread.ts';

answerWith(indexTexts);
