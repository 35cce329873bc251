import { DECLARABLE, type Decision, toList } from './schema.ts';

/** A decision in one line, for a commit's message and for a preview. */
export function describeDecision(decision: Decision): string {
  return `${describeAction(decision)}${decision.why ? ` (${decision.why})` : ''}`.replace(/[\s\p{Cc}]+/gu, ' ');
}

function describeAction(decision: Decision): string {
  switch (decision.op) {
    case 'create':
      return `Create the ${decision.kind ?? 'document'} ${decision.id}, "${decision.title}"`;
    case 'write':
      return `Write ${decision.section ? `the section "${decision.section}"` : 'the body'} of ${decision.id}`;
    case 'move':
      return `Move ${decision.id} to ${decision.to}`;
    case 'delete':
      return `Delete ${decision.id}${decision.to ? `, in favour of ${decision.to}` : ''}`;
    case 'reword':
      return `Reword the ${[decision.title && 'title', decision.line && 'line'].filter(Boolean).join(' and ')} of ${decision.id}`;
    case 'declare': {
      const keys = Object.keys(decision).filter((key) => key in DECLARABLE.shape);
      const removed = decision.remove ? [`no ${decision.remove.join(' or ')}`] : [];
      return `Declare ${[...removed, ...keys].join(', ')} in ${decision.section ? `"${decision.section}" of ` : ''}${decision.id}`;
    }
    case 'keep':
      return `Keep the line of ${decision.id}`;
    case 'revise':
      return `Revise ${decision.id}, from ${decision.effective}`;
    case 'challenge':
      return `Challenge "${decision.section}" in ${decision.id}: ${decision.note}`;
    case 'adjudicate':
      return `Mark "${decision.section}" in ${decision.id} as ${decision.verdict === 'accept' ? 'verified' : 'reviewed'}`;
    case 'learn':
      return `Add the topic "${decision.topic}" to ${decision.id}`;
    case 'cite':
      return `Cite ${decision.source} in ${decision.id}`;
    case 'test':
      return `Test that "${decision.question}" leads to ${toList(decision.gold).join(' or ') || 'nothing'}`;
  }
}
